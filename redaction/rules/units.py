"""What a rule and a comment are compared by: the tokeniser's words, single marks, and the gaps between them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from redaction.text.shown import Shown
from redaction.text.tokens import Kind, Token, as_seen, scan

GAP = " "
# "Acme" is found in "Acme's", and "555" in "555-0142".
_WORD_PART = regex.compile(r"(?:[^'’.,:/-]|['’](?![sS]\b))++|.", regex.DOTALL)


class Unit(NamedTuple):
    start: int
    end: int
    text: str

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum()


def units(shown: Shown, disguised: Iterable[Token] = ()) -> list[Unit]:
    """The units of a comment, with each `disguised` word in its plain spelling."""
    found: list[Unit] = []
    position = 0
    for word in sorted(disguised, key=lambda token: (token.start, -token.end)):
        if (start := shown.index(word.start)) >= position:
            found += _parts(shown.text, position, start)
            found.append(Unit(start, position := shown.index(word.end), word.text))
    found += _parts(shown.text, position, len(shown.text))
    return [Unit(*shown.in_source(unit.start, unit.end), unit.text) for unit in _with_gaps(shown.text, found)]


def typed_units(text: str, start: int, end: int) -> list[Unit]:
    """The units of a stretch that is taken as it was typed."""
    return list(_with_gaps(text, list(_parts(text, start, end))))


def pattern_units(pattern: str) -> list[str]:
    """A star beside a mark at either end, as in "*.example.com", adds nothing: a match may start or end at any mark."""
    # A star is split as the letters that it stands for would be.
    lettered = typed_units(pattern.replace("*", "x"), 0, len(pattern))
    found = [as_seen(pattern[one.start : one.end]) if one.is_word else one.text for one in lettered]
    if len(found) > 1 and found[0] == "*" and found[1] != GAP:
        del found[0]
    if len(found) > 1 and found[-1] == "*" and found[-2] != GAP:
        del found[-1]
    return found


def _parts(text: str, start: int, end: int) -> Iterator[Unit]:
    for left, right, kind in scan(text, start, end):
        if kind is Kind.WORD and not text[left:right].isalnum():
            spans = [part.span() for part in _WORD_PART.finditer(text, left, right, concurrent=False)]
        elif kind is Kind.WORD or not text[left:right].isascii():
            spans = [(left, right)]
        else:
            spans = [(at, at + 1) for at in range(left, right)]
        yield from (Unit(*span, plain) for span in spans if (plain := as_seen(text[slice(*span)])))


def _with_gaps(text: str, parts: list[Unit]) -> Iterator[Unit]:
    """Spaces are a gap, and so are hyphens and underscores between words. A new line ends a phrase."""
    last: Unit | None = None
    joints: list[Unit] = []
    for part in parts:
        before = joints[-1] if joints else last
        if last and last.is_word and before and before.end == part.start and part.text in {"-", "_"}:
            joints.append(part)
            continue
        between = text[before.end : part.start] if before else ""
        yield from [Unit(joints[0].start, part.start, GAP)] if joints and part.is_word and not between else joints
        if before and any(map(str.isspace, between)):
            yield Unit(before.end, part.start, "\n" if "\n" in between or "\r" in between else GAP)
        elif (
            last
            and not joints
            and last.end == part.start
            and all(one.is_word and one.text.isascii() for one in (last, part))
        ):
            # The words of a hashtag touch.
            yield Unit(last.end - 1, last.end, GAP)
        yield part
        last, joints = part, []
    yield from joints
