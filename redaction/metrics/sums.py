"""A score is computed from sums over items, so that it can be resampled."""

import math
from collections.abc import Callable, Sequence

Statistics = Sequence[float]
"""One item's counts, or their sums over several items."""
Score = Callable[[Statistics], float]
"""Turns sums into a score, which is NaN where there is nothing to score."""


def ratio(totals: Statistics) -> float:
    """The `Score` of a mean or a rate. An item gives (value, 1), or (0, 0) to be left out."""
    return totals[0] / totals[1] if totals[1] else math.nan
