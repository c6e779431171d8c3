"""Who gave which scores to what."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotation.scales import SCORES

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

DECLINED = -1


class Entries(NamedTuple):
    """One for each system on each item. Systems that wrote the same text share an output."""

    item: Integers
    system: Integers
    output: Integers


class Ratings(NamedTuple):
    output: Integers
    judge: Integers
    scores: Integers
    """A row for each rating, and a column for each question."""


@dataclass(frozen=True)
class Panel:
    """The arrays hold indexes: into `items`, `systems` and `judges`, and for an output into the last two fields."""

    questions: tuple[str, ...]
    items: list[str]
    systems: list[str]
    judges: dict[str, str]
    """Whether each is a person or a model."""
    entries: Entries
    ratings: Ratings
    restricted: Flags
    judges_required: Integers

    @cached_property
    def tallies(self) -> Integers:
        """How many judges gave each score, indexed by output, question and score."""
        shape = (len(self.restricted), len(self.questions), len(SCORES))
        cells = (self.ratings.output[:, None], np.arange(shape[1]), self.ratings.scores - SCORES.start)
        return np.bincount(np.ravel_multi_index(cells, shape).ravel(), minlength=np.prod(shape)).reshape(shape)

    @cached_property
    def judges_had(self) -> Integers:
        return np.bincount(self.ratings.output, minlength=len(self.restricted))


def integer_table(rows: list[tuple[int, ...]], width: int) -> Integers:
    """The rows as an array that has its columns even when it is empty."""
    return np.array(rows, dtype=np.int64).reshape(-1, width)
