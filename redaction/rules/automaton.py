"""Matching every pattern at once, in one pass over a comment.

This is the Shift-And algorithm. Each character of each pattern is one bit of a long integer, which is set while the
text so far fits the pattern up to there. Nothing is tried twice, so no pattern can make it slow.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from redaction.rules.units import Unit

Value = TypeVar("Value")


class Automaton(Generic[Value]):
    def __init__(self, patterns: Iterable[tuple[Sequence[str], Value]], *, case_sensitive: bool = False) -> None:
        """Each pattern is a list of units. Of those that end at one place, the ones given last are found."""
        self._fold = str if case_sensitive else str.casefold
        self._endings: dict[int, tuple[int, Value]] = {}
        characters: dict[str, list[int]] = defaultdict(list)
        starts, stars, edges = [], [], []
        bit = 0
        for pattern, value in patterns:
            starts.append(bit := bit + 1)
            for unit in pattern:
                for character in self._fold(unit):
                    if character == "*":
                        stars.append(bit)
                    else:
                        characters[character].append(bit := bit + 1)
                edges.append(bit := bit + 1)
            self._endings[bit] = len(pattern), value
        self._characters = {character: _mask(bits) for character, bits in characters.items()}
        self._starts, self._stars, self._edges, self._ends = map(_mask, (starts, stars, edges, list(self._endings)))

    def find(self, units: Sequence[Unit], most_a_place: int = 1) -> Iterator[tuple[Sequence[Unit], Value]]:
        """The units of each match, with its pattern's value."""
        state = 0
        for end, unit in enumerate(units if self._endings else (), start=1):
            state |= self._starts
            stars = self._stars if unit.is_word else 0
            for character in self._fold(unit.text):
                state = (state << 1) & self._characters.get(character, 0) | state & stars
            state = (state << 1) & self._edges
            ended = state & self._ends
            for _ in range(min(most_a_place, ended.bit_count())):
                length, value = self._endings[last := ended.bit_length() - 1]
                ended ^= 1 << last
                yield units[end - length : end], value


def _mask(bits: Sequence[int]) -> int:
    """Setting the bits of an integer one by one would copy it each time."""
    octets = bytearray(max(bits, default=0) // 8 + 1)
    for bit in bits:
        octets[bit // 8] |= 1 << bit % 8
    return int.from_bytes(octets, "little")
