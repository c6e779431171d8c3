import pytest

from annotation.judging.answers import Receipt, rate
from annotation.judging.membership import set_excluded, withdraw
from annotation.judging.serving import serve
from annotation.models import Assignment
from tests.annotation.factories import judges_by_output, make_judge, rate_all, scores


@pytest.fixture
def judges(study):
    """Three who have rated everything."""
    judges = [make_judge(study) for _ in range(3)]
    for judge in judges:
        rate_all(judge)
    return judges


def test_excluding_keeps_the_ratings_and_reopens_the_outputs(study, judges):
    set_excluded(judges[0], True)
    assert judges_by_output(study) == [[2, 3]] * 4
    assert [rating.scores for rating in judges[0].assignments.all()] == [scores()] * 4
    assert rate(judges[0], 1, scores(1), 1) is Receipt.NOT_A_JUDGE
    assert [len(rate_all(judge)) for judge in (judges[0], judges[1], make_judge(study))] == [0, 0, 4]
    assert judges_by_output(study) == [[2, 3, 4]] * 4


def test_undoing_it_sets_the_stand_ins_aside_until_they_are_needed(study, judges):
    set_excluded(judges[0], True)
    rate_all(make_judge(study))
    set_excluded(judges[0], False)
    assert judges_by_output(study) == [[1, 2, 3]] * 4
    withdraw(judges[1])
    assert judges_by_output(study) == [[1, 3, 4]] * 4


def test_a_place_held_while_an_exclusion_is_undone_adds_no_rating(study, judges):
    set_excluded(judges[0], True)
    stand_in = make_judge(study)
    serve(stand_in)
    set_excluded(judges[0], False)
    assert rate(stand_in, 1, scores(), 0) is Receipt.TOO_LATE
    assert judges_by_output(study) == [[1, 2, 3]] * 4


def test_withdrawing_erases_the_ratings_and_reopens_the_outputs(study, judges):
    withdraw(judges[2])
    assert not Assignment.objects.filter(judge=judges[2]).exists()
    assert judges_by_output(study) == [[1, 2]] * 4
    assert (serve(judges[2]), rate(judges[2], 1, scores(), 0)) == (None, Receipt.NOT_A_JUDGE)
    assert len(rate_all(make_judge(study))) == 4
