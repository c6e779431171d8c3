"""A comment as the word list and the models read it: plain lower-case tokens that know where they came from."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import regex

from redaction.text.protected import find_protected

MIDDLE_FINGER = "🖕"
_LONGEST_WORD = 40
_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\p{Cf}]*+"
_TOKEN = regex.compile(
    rf"(?P<word>\d++(?:[.,:/-]\d++)++\p{{L}}*+|{_LETTERS}(?:['’]{_LETTERS})*+|{MIDDLE_FINGER}\p{{Emoji_Modifier}}?\ufe0f?)"
    r"|(?P<decoration>(?<!\S)(?:[:;=]-?[()DPp/]|<3)(?!\w)|(?=[\p{So}\p{Sk}\p{C}\p{M}])\S\p{M}*+)"
    r"|(?P<mark>[.!?…]++|-++|\S)"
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


def tokenize(text: str, disguised: Iterable[Token] = ()) -> list[Token]:
    """Split `text`, taking the `disguised` words as given wherever they don't lie inside a protected piece."""
    protected = [
        Token(piece.start, piece.end, Kind.ASIDE if piece.stand_in else Kind.DECORATION, piece.stand_in)
        for piece in find_protected(text)
    ]
    tokens: list[Token] = []
    position = 0
    # On a tie the disguise comes first: "@sshole" is no mention.
    for given in sorted([*disguised, *protected], key=lambda token: (token.start, -token.end)):
        if given.start >= position:
            tokens += _scan(text, position, given.start)
            tokens.append(given)
            position = given.end
    tokens += _scan(text, position, len(text))
    return tokens


def _scan(text: str, start: int, end: int) -> Iterator[Token]:
    for match in _TOKEN.finditer(text, start, end, concurrent=False):
        kind = _KINDS[match.lastgroup]
        yield Token(*match.span(), kind, "" if match.lastgroup == "decoration" else _plain(match[0]))


def as_seen(raw: str) -> str:
    """Without invisible characters, and with one form for those that look alike."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", raw))


def _plain(raw: str) -> str:
    if not raw.isascii():
        raw = as_seen(raw).translate(_PLAIN_MARKS)
    return raw[:_LONGEST_WORD].lower()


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
