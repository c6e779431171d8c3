"""How far a score could move by chance. It serves any score that is computed from sums over independent items."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from redaction.errors import ConfigError
from redaction.metrics.sums import Score, Statistics, ratio

CONFIDENCE = 0.95
SIGNIFICANCE = 0.05
LEAST_RESAMPLES = 100


def score_of(items: Sequence[Statistics], score: Score) -> float | None:
    value = score(np.sum(items, axis=0, dtype=float).tolist()) if items else math.nan
    return None if math.isnan(value) else value


@dataclass(frozen=True)
class Resampling:
    """Every call starts from the seed, so a result doesn't depend on what else was computed."""

    resamples: int = 1000
    seed: int = 0

    def __post_init__(self) -> None:
        if self.resamples < LEAST_RESAMPLES:
            raise ConfigError(f"An interval needs at least {LEAST_RESAMPLES} resamples, not {self.resamples}.")
        if self.seed < 0:
            raise ConfigError(f"The seed must be 0 or more, not {self.seed}.")

    @property
    def signature(self) -> str:
        return f"interval:percentile-bootstrap|test:paired-randomisation|resamples:{self.resamples}|seed:{self.seed}"

    def interval(self, items: Sequence[Statistics], score: Score = ratio) -> tuple[float, float] | None:
        """The middle 95% of the scores of the items drawn again with replacement. One item has no interval."""
        rows = np.asarray(items, dtype=float)
        if len(rows) < 2 or np.count_nonzero(rows.any(axis=1)) < 2:
            return None
        random = np.random.default_rng(self.seed)
        draws = (random.integers(len(rows), size=len(rows)) for _ in range(self.resamples))
        scores = [score((np.bincount(draw, minlength=len(rows)) @ rows).tolist()) for draw in draws]
        if np.isnan(scores).all():
            return None
        low, high = np.nanquantile(scores, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
        return float(low), float(high)

    def p_value(
        self, items: Sequence[Statistics], baseline: Sequence[Statistics], score: Score = ratio
    ) -> float | None:
        """How often the two scores lie as far apart when a coin decides, item by item, which side is which.

        Unlike a bootstrap test, this finds nothing significant in a handful of items.
        """
        one, other = score_of(items, score), score_of(baseline, score)
        if one is None or other is None:
            return None
        ours, theirs = np.asarray(items, dtype=float), np.asarray(baseline, dtype=float)
        # A tie must not be lost to rounding.
        gap = abs(one - other) - 1e-9 * max(abs(one), abs(other))
        random = np.random.default_rng(self.seed)
        as_far = 0
        for _ in range(self.resamples):
            swapped = random.integers(2, size=len(ours)).astype(float)
            kept = 1 - swapped
            first, second = kept @ ours + swapped @ theirs, kept @ theirs + swapped @ ours
            # Put this way, a draw that leaves one side with no score counts against significance.
            as_far += not abs(score(first.tolist()) - score(second.tolist())) < gap
        return (as_far + 1) / (self.resamples + 1)
