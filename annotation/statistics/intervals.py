"""95% confidence intervals. None is drawn at random, and none depends on the order of the values."""

from math import fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple

from scipy.special import stdtrit

from annotation.scales import SCORES
from annotation.statistics.panel import Floats

UPPER_QUANTILE = 0.975


class Estimate(NamedTuple):
    value: float | None
    interval: tuple[float, float] | None


def estimate_rate(outcomes: Floats) -> Estimate:
    """Wilson's interval, which still has a width when every item passes or every item fails."""
    if not (count := len(outcomes)):
        return Estimate(None, None)
    passed, z = float(outcomes.sum()), NormalDist().inv_cdf(UPPER_QUANTILE)
    centre = (passed + z**2 / 2) / (count + z**2)
    margin = z * sqrt(passed * (count - passed) / count + z**2 / 4) / (count + z**2)
    return Estimate(passed / count, (centre - margin if passed else 0.0, centre + margin if passed < count else 1.0))


def estimate_score(item_means: Floats) -> Estimate:
    """Student's interval over items, kept within the scale."""
    if not (count := len(item_means)):
        return Estimate(None, None)
    mean = fsum(item_means) / count
    if count == 1:
        return Estimate(mean, None)
    variance = fsum((item_means - mean) ** 2) / (count - 1)
    margin = float(stdtrit(count - 1, UPPER_QUANTILE)) * sqrt(variance / count)
    return Estimate(mean, (max(mean - margin, float(SCORES[0])), min(mean + margin, float(SCORES[-1]))))
