"""The pieces that a rule and a comment are compared by: words, single marks, and the gaps between them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from redaction.text.tokens import Token, as_seen

GAP = " "
# These scripts put no spaces between words, so each of their characters stands alone.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"


def _lexer(wildcard: str) -> regex.Pattern[str]:
    letter = rf"[[\p{{L}}\p{{N}}{wildcard}]--[{_UNSPACED}]]"
    letters = rf"{letter}[{letter}\p{{M}}\p{{Cf}}]*+"
    return regex.compile(
        rf"(?P<word>{letters}(?:['’](?![sS]\b){letters})*+)"
        rf"|(?P<gap>(?<={letter})[-_]++(?={letter})|[^\S\r\n][[\s\p{{Cf}}]--[\r\n]]*+)"
        r"|.[\p{M}\p{Emoji_Modifier}]*+",
        regex.VERSION1 | regex.DOTALL,
    )


_IN_A_COMMENT, _IN_A_PATTERN = _lexer(""), _lexer("*")


class Unit(NamedTuple):
    start: int
    end: int
    text: str
    is_word: bool


def units(text: str, disguised: Iterable[Token] = ()) -> list[Unit]:
    """The units of a comment, with each `disguised` word in its plain spelling."""
    found: list[Unit] = []
    position = 0
    for word in sorted(disguised, key=lambda token: (token.start, -token.end)):
        if word.start >= position:
            found += [*_scan(_IN_A_COMMENT, text, position, word.start), Unit(word.start, word.end, word.text, True)]
            position = word.end
    return [*found, *_scan(_IN_A_COMMENT, text, position, len(text))]


def pattern_units(pattern: str) -> list[str]:
    """A star beside a mark at either end, as in "*.example.com", adds nothing: a match may start or end at any mark."""
    found = [unit.text for unit in _scan(_IN_A_PATTERN, pattern, 0, len(pattern))]
    if len(found) > 1 and found[0] == "*" and found[1] != GAP:
        del found[0]
    if len(found) > 1 and found[-1] == "*" and found[-2] != GAP:
        del found[-1]
    return found


def _scan(lexer: regex.Pattern[str], text: str, start: int, end: int) -> Iterator[Unit]:
    for match in lexer.finditer(text, start, end, concurrent=False):
        if plain := GAP if match.lastgroup == "gap" else _plain(match[0]):
            yield Unit(*match.span(), plain, match.lastgroup == "word")


def _plain(raw: str) -> str:
    return raw if raw.isascii() else as_seen(raw).replace("’", "'")
