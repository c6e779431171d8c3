"""Matching, the first half of Algorithm 1: putting a sentence's words into a template's slots of the same tag.

The algorithm lists every assignment, and their number grows factorially. Here they come best first, so that the list
can be cut short. An assignment is the better the less far it moves the words.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count, islice

import numpy as np
from numpy.typing import NDArray

from redaction.systems.tran.tagger import Tags
from redaction.text.diff import changed_ranges

MASK = "[MASK]"
# A repeated word makes many assignments alike. This many are looked at for each one that is wanted.
_TRIES_EACH = 8

Draft = tuple[str | None, ...]
"""A sentence with None for each mask."""
_Filling = tuple[tuple[int, str], ...]
"""Slots, and the word in each."""


def show_draft(draft: Draft) -> str:
    return " ".join(word or MASK for word in draft)


def match(words: Sequence[str], tags: Tags, template: Tags, most: int) -> list[tuple[Draft, float]]:
    """Up to `most` distinct drafts, best first, each with the distance that its words were moved in all."""
    origins = slot_origins(tags, template)
    best: list[tuple[float, _Filling]] = [(0.0, ())]
    for tag in sorted(set(tags) & set(template)):
        places = [index for index, own in enumerate(tags) if own == tag]
        slots = [index for index, own in enumerate(template) if own == tag]
        fillings: dict[_Filling, float] = {}
        distances = np.abs(np.subtract.outer(origins[slots], places))
        for distance, pairs in islice(_assignments(distances), most * _TRIES_EACH):
            fillings.setdefault(tuple((slots[slot], words[places[place]]) for slot, place in pairs), distance)
            if len(fillings) == most:
                break
        # Tags share no slot and no word, so the best wholes are made of the best parts.
        wholes = (
            (so_far + distance, done + filling) for so_far, done in best for filling, distance in fillings.items()
        )
        best = heapq.nsmallest(most, wholes)
    return [(tuple(map(dict(filling).get, range(len(template)))), distance) for distance, filling in best]


def slot_origins(tags: Tags, template: Tags) -> NDArray[np.float64]:
    """For each slot, the place in the sentence that lines up with it. One that lines up with none lies between two."""
    origins = np.arange(len(template), dtype=np.float64)
    for start, end, slot, slot_end in changed_ranges(tags, template):
        origins[slot:slot_end] = np.linspace(start - 1, end, slot_end - slot + 2)[1:-1]
        origins[slot_end:] = np.arange(end, end + len(template) - slot_end)
    return origins


def _assignments(costs: NDArray[np.float64]) -> Iterator[tuple[float, list[tuple[int, int]]]]:
    """Every way to pair as many rows and columns as there can be, cheapest first, by Murty's method (1968)."""
    from scipy.optimize import linear_sum_assignment

    if costs.shape[0] > costs.shape[1]:
        yield from ((cost, sorted((b, a) for a, b in pairs)) for cost, pairs in _assignments(costs.T))
        return
    forbidden = 2 * costs.sum() + 1
    order = count()
    waiting: list[tuple[float, int, list[tuple[int, int]], NDArray[np.float64]]] = []

    def solve(allowed: NDArray[np.float64]) -> None:
        rows, columns = linear_sum_assignment(allowed)
        if (cost := float(allowed[rows, columns].sum())) < forbidden:
            heapq.heappush(waiting, (cost, next(order), list(enumerate(columns.tolist())), allowed))

    solve(costs)
    while waiting:
        cost, _, pairs, allowed = heapq.heappop(waiting)
        yield cost, pairs
        # Any other solution agrees with this one up to some row, and differs there.
        agreeing = allowed.copy()
        for row, column in pairs:
            differing = agreeing.copy()
            differing[row, column] = forbidden
            solve(differing)
            agreeing[row] = forbidden
            agreeing[row, column] = costs[row, column]
