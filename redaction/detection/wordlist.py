"""Lists of words, phrases and wildcards, matched on whole words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Generic, TypeVar

Value = TypeVar("Value")
_WORDS_REMEMBERED = 50_000


def read_sections(path: Path) -> Iterator[tuple[list[str], str]]:
    """Each entry of a list file, with the labels of the `[section]` it stands under."""
    labels: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        items = [item.strip() for item in line.strip("[]").split(",")]
        if line.startswith("["):
            labels = items
        elif line and not line.startswith("#"):
            yield from ((labels, item) for item in items)


class WordList(Generic[Value]):
    """Maps entries to values. A `*` stands for any letters, and an entry without one wins over an entry with one."""

    def __init__(self, entries: Iterable[tuple[str, Value]]) -> None:
        self._phrases: dict[tuple[str, ...], Value] = {}
        patterns: list[str] = []
        self._pattern_values: list[Value] = []
        for entry, value in entries:
            if "*" in entry:
                patterns.append(f"({entry.replace('*', '[a-z]*')})")
                self._pattern_values.append(value)
            else:
                self._phrases.setdefault(tuple(entry.split()), value)
        self._wildcards = re.compile("|".join(patterns) or "(?!)")
        self._longest = max(map(len, self._phrases), default=1)
        self.get = lru_cache(maxsize=_WORDS_REMEMBERED)(self._look_up)
        self._openers = {phrase[0] for phrase in self._phrases if len(phrase) > 1}

    @property
    def words(self) -> list[str]:
        """The entries that are one whole word, in the order given."""
        return [phrase[0] for phrase in self._phrases if len(phrase) == 1]

    def _look_up(self, word: str) -> Value | None:
        for form in (word, word.removesuffix("'s")):
            if (form,) in self._phrases:
                return self._phrases[(form,)]
            if match := self._wildcards.fullmatch(form):
                return self._pattern_values[(match.lastindex or 1) - 1]
        return None

    def find(self, words: Sequence[str]) -> Iterator[tuple[int, int, Value]]:
        """(start, end, value) of the longest entry that starts at each word."""
        for start, word in enumerate(words):
            longest = min(self._longest, len(words) - start) if word in self._openers else 1
            for end in range(start + longest, start + 1, -1):
                if (value := self._phrases.get(tuple(words[start:end]))) is not None:
                    yield start, end, value
                    break
            else:
                if (value := self.get(word)) is not None:
                    yield start, start + 1, value
