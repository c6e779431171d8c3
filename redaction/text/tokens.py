"""The one tokeniser. It gives plain lower-case tokens that know where in the comment they were typed."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import regex

from redaction.text.markup import BREAK, Piece
from redaction.text.shown import Shown

MIDDLE_FINGER = "🖕"
_LONGEST_WORD = 40
# These scripts put no spaces between words, so each of their characters stands alone.
_UNSPACED = r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&\p{L}]"
_LETTER = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}]"
_LETTERS = rf"{_LETTER}[{_LETTER}\p{{M}}\p{{Cf}}]*+"
_TOKEN = regex.compile(
    rf"(?P<word>\d++(?:[.,:/-]\d++)++{_LETTER}*+|{_LETTERS}(?:['’]{_LETTERS})*+|{_UNSPACED}\p{{M}}*+"
    rf"|{MIDDLE_FINGER}\p{{Emoji_Modifier}}?\ufe0f?)"
    r"|(?P<decoration>(?<!\S)(?:[:;=]-?[()DPp/]|<3)(?!\w)|(?=[\p{So}\p{Sk}\p{C}\p{M}])\S[\p{M}\p{Emoji_Modifier}]*+)"
    r"|(?P<mark>[.!?…]++|-++|\S)",
    regex.VERSION1,
)
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Emoji_Modifier}\ufe0f]")
_PLAIN_MARKS = str.maketrans("’‘“”", "''\"\"")


class Kind(Enum):
    WORD = auto()
    MARK = auto()
    ASIDE = auto()
    """A link, mention or piece of code. The models read a stand-in word."""
    DECORATION = auto()
    """Markup and emoji, which the models don't see."""


_KINDS: dict[str | None, Kind] = {"word": Kind.WORD, "mark": Kind.MARK, "decoration": Kind.DECORATION}


class Token(NamedTuple):
    start: int
    end: int
    kind: Kind
    text: str
    loose: str = ""
    """Marks inside the word whose other halves are outside it, and so must stay if the word goes."""


def tokenize(text: str) -> list[Token]:
    """The tokens of a text, with no disguises undone."""
    return tokens_of(Shown(text))


def tokens_of(shown: Shown, disguised: Iterable[Token] = ()) -> list[Token]:
    """The `disguised` words are taken as given, wherever they don't lie inside a link or code."""
    asides = [Token(piece.start, piece.end, Kind.ASIDE, piece.text) for piece in shown.markup.asides]
    tokens: list[Token] = []
    position = 0
    # On a tie the disguise comes first: "@sshole" is no mention.
    for given in sorted([*disguised, *asides], key=lambda token: (token.start, -token.end)):
        if (start := shown.index(given.start)) >= position:
            tokens += [*_placed(shown, position, start), given]
            position = shown.index(given.end)
    tokens += _placed(shown, position, len(shown.text))
    return _with_marks(tokens, shown) if shown.markup.marks else tokens


def scan(text: str, start: int, end: int) -> Iterator[tuple[int, int, Kind]]:
    """The words, marks and emoji in a stretch of plain text."""
    return ((*match.span(), _KINDS[match.lastgroup]) for match in _TOKEN.finditer(text, start, end, concurrent=False))


def _placed(shown: Shown, start: int, end: int) -> Iterator[Token]:
    for left, right, kind in scan(shown.text, start, end):
        plain = "" if kind is Kind.DECORATION else as_seen(shown.text[left:right])[:_LONGEST_WORD].lower()
        yield Token(*shown.in_source(left, right), kind, plain)


def _with_marks(tokens: Sequence[Token], shown: Shown) -> list[Token]:
    """A mark between words is a token of its own. One inside a word is part of it."""
    marks = shown.markup.marks[::-1]
    merged: list[Token] = []
    for token in tokens:
        inside = []
        while marks and marks[-1].start < token.end:
            if (mark := marks.pop()).start < token.start:
                merged.append(_decoration(mark))
            else:
                inside.append(shown.source[mark.start : mark.end])
        merged.append(token._replace(loose=_unpaired(inside)) if inside else token)
    return merged + [_decoration(mark) for mark in reversed(marks)]


def _decoration(mark: Piece) -> Token:
    return Token(mark.start, mark.end, Kind.DECORATION, BREAK if mark.text == BREAK else "")


def _unpaired(marks: Iterable[str]) -> str:
    left: list[str] = []
    for mark in marks:
        if left and _name(left[-1]) == _name(mark) and "/" not in left[-1][:2]:
            left.pop()
        else:
            left.append(mark)
    return "".join(left)


def _name(mark: str) -> str:
    return regex.sub(r"(?s)^[<\[]/?(\w+).*", r"\1", mark).lower()


def as_seen(raw: str) -> str:
    """Without invisible characters, and with one form for those that look alike."""
    return raw if raw.isascii() else unicodedata.normalize("NFKC", _INVISIBLE.sub("", raw)).translate(_PLAIN_MARKS)


def visible(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.kind is not Kind.DECORATION]


def plain_tokens(text: str) -> tuple[str, ...]:
    """What the models read of a text that holds no disguises."""
    return tuple(token.text for token in visible(tokenize(text)))


def spell_out(words: Sequence[str]) -> str:
    """Join plain tokens with ordinary spacing."""
    return regex.sub(r" (?=[.,!?;:)%])|(?<=[($#]) ", "", " ".join(words))


def is_word(text: str) -> bool:
    return text[:1].isalnum() or text == MIDDLE_FINGER
