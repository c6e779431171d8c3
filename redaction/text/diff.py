"""Word-level differences between a comment and its rewrite."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import regex
from rapidfuzz.distance import Indel

from redaction.text.tokens import spell_out

_PIECE = regex.compile(r"\w+(?:['’]\w+)*|\s+|\X")


@dataclass(frozen=True)
class DiffPiece:
    kind: Literal["kept", "removed", "added"]
    text: str


def changed_ranges(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int, int, int]]:
    """(old start, old end, new start, new end) of each stretch that lies outside the longest common subsequence."""
    ranges = []
    old_at = new_at = 0
    for block in Indel.editops(old, new).as_matching_blocks():
        if (block.a, block.b) != (old_at, new_at):
            ranges.append((old_at, block.a, new_at, block.b))
        old_at, new_at = block.a + block.size, block.b + block.size
    return ranges


def with_braces(tokens: Sequence[str], marked: Collection[int] = ()) -> str:
    """Plain tokens as the rewriter and the judge read them, with braces around each run of the `marked` ones."""
    parts = []
    for index, token in enumerate(tokens):
        if index in marked and index - 1 not in marked:
            parts.append("{")
        parts.append(token)
        if index in marked and index + 1 not in marked:
            parts.append("}")
    # With a space in front, a word has the same pieces at the start of a sentence as inside one.
    return " " + spell_out(parts)


def word_diff(source: str, rewrite: str) -> list[DiffPiece]:
    """Kept and removed pieces join up to `source`; kept and added pieces join up to `rewrite`."""
    return [piece for piece in _pieces(_PIECE.findall(source), _PIECE.findall(rewrite)) if piece.text]


def _pieces(old: list[str], new: list[str]) -> Iterator[DiffPiece]:
    changes: list[tuple[int, int, int, int]] = []
    for old_start, old_end, new_start, new_end in changed_ranges(old, new):
        # A phrase reads as one change, even though the spaces inside it match.
        if changes and "".join(old[changes[-1][1] : old_start]).isspace():
            old_start, _, new_start, _ = changes.pop()
        changes.append((old_start, old_end, new_start, new_end))
    position = 0
    for old_start, old_end, new_start, new_end in changes:
        yield DiffPiece("kept", "".join(old[position:old_start]))
        yield DiffPiece("removed", "".join(old[old_start:old_end]))
        yield DiffPiece("added", "".join(new[new_start:new_end]))
        position = old_end
    yield DiffPiece("kept", "".join(old[position:]))
