"""Readers for the model-written examples. `examples/README.md` gives their format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import regex

from redaction.text.tokens import Token, plain_tokens, tokenize, visible
from redaction.training import corpora

_EXAMPLES = Path(__file__).parent / "examples"
_EDIT = regex.compile(r"\{([^{}]*)\}")
_MARK_NAMES = ("offending", "reported", "harmless")
_OFFENDING = regex.compile(r"\[(?P<offending>[^\[\]]*)\]?")
_ANY_MARK = regex.compile(rf"{_OFFENDING.pattern}|\{{(?P<reported>[^{{}}]*)\}}|<(?P<harmless>\p{{L}}[^<>]*)>")


@dataclass(frozen=True)
class Marked:
    """A sentence's plain tokens, and which of them offend."""

    tokens: tuple[str, ...]
    offending: frozenset[int]
    reported: frozenset[int] = frozenset()
    harmless: frozenset[int] = frozenset()


@dataclass(frozen=True)
class WrittenComment:
    label: str
    """The start of its file's name."""
    sentences: tuple[Marked, ...]


@dataclass(frozen=True)
class Pair:
    source: Marked
    rewrite: tuple[str, ...]
    only_swears: bool = True
    """If so, the rewriter is shown less of a long sentence."""


def comments() -> Iterator[WrittenComment]:
    for path in sorted([*(_EXAMPLES / "sentences").glob("*.txt"), *(_EXAMPLES / "comments").glob("*.txt")]):
        for line in _lines(path):
            text, marks = _without_marks(line, _ANY_MARK)
            sentences = (_marked(tokens, marks) for tokens in corpora.sentences(text) if tokens)
            yield WrittenComment(path.stem.partition("-")[0], tuple(sentences))


def texts() -> Iterator[str]:
    """Every written comment, without its marks or edits."""
    yield from (_without_marks(line, _ANY_MARK)[0] for line in lines("comments"))
    yield from (text for text, _ in edited_comments())
    yield from lines("rated")


def pairs() -> Iterator[Pair]:
    for line in lines("pairs"):
        source = parse_marks(_wording(line, 0))
        wordings = max(edit.count("|") for edit in _EDIT.findall(line))
        yield from (Pair(source, plain_tokens(_wording(line, choice))) for choice in range(1, wordings + 1))


def edited_comments() -> Iterator[tuple[str, tuple[tuple[int, int, str], ...]]]:
    """A whole comment, and each range of its characters that a rewrite replaces."""
    for line in lines("rewrites"):
        edits = []
        for edit in _EDIT.finditer(line):
            (old, _, new), start = edit[1].partition("|"), len(_wording(line[: edit.start()], 0))
            edits.append((start, start + len(old), new))
        yield _wording(line, 0), tuple(edits)


def lines(folder: str) -> list[str]:
    return [line for path in sorted((_EXAMPLES / folder).glob("*.txt")) for line in _lines(path)]


def _wording(line: str, choice: int) -> str:
    def choose(edit: regex.Match[str]) -> str:
        options = edit[1].split("|")
        return options[choice if choice < len(options) else 1]

    return _EDIT.sub(choose, line)


def parse_marks(line: str) -> Marked:
    text, marks = _without_marks(line, _OFFENDING)
    return _marked(visible(tokenize(text)), marks)


def _without_marks(line: str, marks: regex.Pattern[str]) -> tuple[str, dict[int, str]]:
    """The text, and the name of the mark that each marked character was in."""
    text, position = "", 0
    names: dict[int, str] = {}
    for match in marks.finditer(line):
        name = str(match.lastgroup)
        text += line[position : match.start()]
        names |= dict.fromkeys(range(len(text), len(text) + len(match[name])), name)
        text, position = text + match[name], match.end()
    return text + line[position:], names


def _marked(tokens: Sequence[Token], marks: dict[int, str]) -> Marked:
    names = [set(map(marks.get, range(token.start, token.end))) for token in tokens]
    places = (frozenset(at for at, some in enumerate(names) if name in some) for name in _MARK_NAMES)
    return Marked(tuple(token.text for token in tokens), *places)


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip() and not line.startswith("#")]
