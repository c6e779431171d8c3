import pytest

from redaction import Config
from redaction.systems.tran.select import Selector, min_max, rank

SOURCE = ["the", "damn", "bus", "is", "late", "again"]


@pytest.fixture(scope="module")
def selector():
    return Selector(Config())


@pytest.mark.parametrize(("values", "scaled"), [([2, 4, 10], [0, 0.25, 1]), ([3, 3], [0, 0]), ([7], [0]), ([], [])])
def test_min_max(values, scaled):
    assert min_max(values) == scaled


def test_the_highest_sum_wins_though_it_is_best_at_neither():
    texts = ["the old bus is late again", "so what", "bus is late"]
    ranked = rank(SOURCE, texts, [500, 100, 140])
    assert ranked[0].text == "bus is late"
    assert ranked[0].fluency == pytest.approx(0.9)
    assert [(one.content, one.fluency) for one in ranked[1:]] == [(1, 0), (0, 1)]


def test_of_equals_the_earlier_wins():
    assert rank(SOURCE, ["the red bus", "the new bus"], [80, 80])[0].text == "the red bus"


def test_good_order_beats_bad(selector):
    assert selector.select(SOURCE, ["Again late the is bus", "The bus is late again"])[0].total == 2


def test_restricted_and_wordless_candidates_are_dropped(selector):
    assert selector.select(SOURCE, ["The Damn bus is late again", "", "!"]) == []
    (only,) = selector.select(SOURCE, ["The damn bus", "The bus", "The bus"])
    assert only.text == "The bus"
