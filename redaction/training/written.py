"""Readers for the model-written examples. `examples/README.md` gives their format."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import regex

from redaction.text.tokens import plain_tokens, tokenize, visible

_EXAMPLES = Path(__file__).parent / "examples"
_EDIT = regex.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Marked:
    """A sentence's plain tokens, and which of them offend."""

    tokens: tuple[str, ...]
    offending: frozenset[int]


@dataclass(frozen=True)
class Pair:
    source: Marked
    rewrite: tuple[str, ...]
    courteous: bool = False
    """Whether it goes beyond the lightest edit that would do."""


def sentences() -> Iterator[tuple[str, Marked]]:
    return _labelled("sentences")


def comments() -> Iterator[tuple[str, tuple[str, ...]]]:
    return ((label, marked.tokens) for label, marked in _labelled("comments"))


def _labelled(folder: str) -> Iterator[tuple[str, Marked]]:
    """Each example with its label, which is the start of its file's name."""
    for path in sorted((_EXAMPLES / folder).glob("*.txt")):
        yield from ((path.stem.partition("-")[0], parse_marks(line)) for line in _lines(path))


def pairs() -> Iterator[Pair]:
    for line in lines("pairs"):
        source = parse_marks(_wording(line, 0))
        wordings = max(edit.count("|") for edit in _EDIT.findall(line))
        yield from (Pair(source, plain_tokens(_wording(line, choice))) for choice in range(1, wordings + 1))


def lines(folder: str) -> list[str]:
    return [line for path in sorted((_EXAMPLES / folder).glob("*.txt")) for line in _lines(path)]


def _wording(line: str, choice: int) -> str:
    def choose(edit: regex.Match[str]) -> str:
        options = edit[1].split("|")
        return options[choice if choice < len(options) else 1]

    return _EDIT.sub(choose, line)


def parse_marks(line: str) -> Marked:
    text = ""
    marked: set[int] = set()
    for index, part in enumerate(regex.split(r"[\[\]]", line)):
        if index % 2:
            marked.update(range(len(text), len(text) + len(part)))
        text += part
    tokens = visible(tokenize(text))
    offending = (index for index, token in enumerate(tokens) if not marked.isdisjoint(range(token.start, token.end)))
    return Marked(tuple(token.text for token in tokens), frozenset(offending))


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip() and not line.startswith("#")]
