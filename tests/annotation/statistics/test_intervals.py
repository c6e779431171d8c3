import numpy as np
import pytest
from scipy import stats

from annotation.statistics.intervals import estimate_rate, estimate_score


@pytest.mark.parametrize(("passed", "count"), [(46, 100), (0, 7), (7, 7), (1, 1)])
def test_a_rate_matches_scipys_wilson_interval(passed, count):
    value, interval = estimate_rate(np.array([1.0] * passed + [0.0] * (count - passed)))
    assert value == passed / count
    assert interval == pytest.approx(tuple(stats.binomtest(passed, count).proportion_ci(method="wilson")))


def test_a_score_matches_scipys_t_interval():
    means = np.array([3, 10 / 3, 4, 13 / 3, 2, 11 / 3])
    assert estimate_score(means).interval == pytest.approx(tuple(stats.ttest_1samp(means, 0).confidence_interval()))


@pytest.mark.parametrize(
    ("means", "expected"), [([], (None, None)), ([4], (4, None)), ([4, 4], (4, (4, 4))), ([1, 5], (3, (1, 5)))]
)
def test_few_items_and_no_variance(means, expected):
    assert estimate_score(np.array(means, dtype=float)) == expected
