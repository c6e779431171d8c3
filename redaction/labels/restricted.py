"""Tran et al.'s restricted vocabulary: a sentence offends if it holds one of these words or phrases."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from redaction.config import ASSETS, Config
from redaction.errors import InputError
from redaction.files import open_table
from redaction.text.phrases import Phrases
from redaction.text.tokens import is_word, plain_tokens

_WORD_COLUMNS = ("word", "term", "phrase")


class RestrictedVocabulary:
    def __init__(self, entries: Iterable[str], name: str) -> None:
        phrases = {tokens for entry in entries if any(map(is_word, tokens := plain_tokens(entry)))}
        if not phrases:
            raise InputError(f"The restricted vocabulary {name} holds no words.")
        self._phrases = Phrases(((phrase, True) for phrase in phrases), wildcard=None)
        self.entries = sorted(" ".join(phrase) for phrase in phrases)
        digest = hashlib.sha256("\n".join(self.entries).encode()).hexdigest()[:8]
        self.signature = f"list:{name}|entries:{len(self.entries)}|sha:{digest}"

    def find(self, tokens: Sequence[str]) -> list[tuple[int, int]]:
        """The range of each restricted word or phrase among plain tokens, in order."""
        # A word stays restricted with "'s" or "'ll" after it.
        ends = {at: at + 1 for at, token in enumerate(tokens) if any(map(self._phrases.get, token.split("'")))}
        ends.update((start, end) for start, end, _ in self._phrases.longest(tokens))
        ranges: list[tuple[int, int]] = []
        for start, end in sorted(ends.items()):
            if not ranges or start >= ranges[-1][1]:
                ranges.append((start, end))
        return ranges

    def positions(self, tokens: Sequence[str]) -> frozenset[int]:
        return frozenset(index for start, end in self.find(tokens) for index in range(start, end))

    def holds(self, text: str) -> bool:
        return bool(self.find(plain_tokens(text)))


def restricted_vocabulary(config: Config) -> RestrictedVocabulary:
    """The user's list if one is set, or else the paper's two."""
    if path := config.restricted_words:
        return RestrictedVocabulary(_entries(path), path.name)
    return papers_vocabulary()


@cache
def papers_vocabulary() -> RestrictedVocabulary:
    paths = (ASSETS / "restricted" / name for name in ("cmu.txt", "noswearing.txt"))
    return RestrictedVocabulary((entry for path in paths for entry in _entries(path)), "cmu+noswearing")


def _entries(path: Path) -> Iterator[str]:
    """One entry a row. As in the paper's lists, a row that starts with "# " is a remark, as is what follows " - "."""
    table = open_table(path, name=str(path))
    column = next((name for name in table.columns if name.strip().casefold() in _WORD_COLUMNS), table.text_column)
    if column is None:
        raise InputError(f"The restricted vocabulary {path} has no column called word, term or phrase.")
    for entry in table.comments(column):
        if entry.problem:
            raise InputError(f"The restricted vocabulary {path} can't be read: {entry.problem}.")
        text = entry.text.partition(" - ")[0]
        if text.split()[:1] in ([], ["#"]):
            continue
        if not any(map(is_word, plain_tokens(text))):
            raise InputError(f"The restricted vocabulary {path} lists {text[:40]!r}, but only words can be restricted.")
        yield text
