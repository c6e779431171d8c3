import pytest

from annotation.judging.answers import Receipt, rate, skip
from annotation.judging.serving import serve
from annotation.models import State
from annotation.studies import lifecycle
from tests.annotation.factories import judges_by_output, let_hold_lapse, make_judge, open_study, rate_all, scores


@pytest.fixture
def study(researcher):
    return open_study(researcher, judges_required=1)


@pytest.fixture
def judge(study):
    """Looking at their first item."""
    judge = make_judge(study)
    serve(judge)
    return judge


def test_a_doubled_answer_counts_once(study, judge):
    assert [rate(judge, 1, scores(3), 0) for _ in range(2)] == [Receipt.SAVED, Receipt.ALREADY_SAVED]
    assert sorted(judges_by_output(study)) == [[], [], [], [1]]


def test_a_correction_replaces_the_scores_and_a_stale_page_does_not(study, judge):
    rate(judge, 1, scores(3), 0)
    assert rate(judge, 1, scores(2), 1) is Receipt.CORRECTED
    assert rate(judge, 1, scores(3), 0) is Receipt.ANSWERED_ELSEWHERE
    assert skip(judge, 1) is Receipt.ANSWERED_ELSEWHERE
    rating = judge.assignments.get()
    assert (rating.scores, rating.shown_at < rating.rated_at < rating.corrected_at) == (scores(2), True)
    assert sorted(judges_by_output(study)) == [[], [], [], [1]]


def test_a_late_answer_is_taken_if_its_place_is_still_free(judge):
    let_hold_lapse(serve(judge))
    assert rate(judge, 1, scores(), 0) is Receipt.SAVED


def test_a_late_answer_never_adds_a_rating_too_many(study, judge):
    let_hold_lapse(serve(judge))
    rate_all(make_judge(study))
    assert rate(judge, 1, scores(), 0) is Receipt.TOO_LATE
    assert judges_by_output(study) == [[2]] * 4


def test_a_late_answer_does_not_take_the_place_that_another_judge_holds(study, judge):
    let_hold_lapse(serve(judge))
    assert all(serve(make_judge(study)) for _ in range(4))
    assert rate(judge, 1, scores(), 0) is Receipt.TOO_LATE


def test_a_skipped_item_can_be_rated_after_all_within_the_quota(study):
    judge = make_judge(study, quota=1)
    for _ in range(2):
        skip(judge, serve(judge).position)
    assert [rate(judge, position, scores(), 0) for position in (1, 2)] == [Receipt.SAVED, Receipt.OVER_QUOTA]


@pytest.mark.parametrize(("state", "receipt"), [(State.PAUSED, Receipt.SAVED), (State.CLOSED, Receipt.CLOSED)])
def test_the_item_in_hand_outlives_a_pause_but_not_the_close(study, judge, state, receipt):
    lifecycle.move(study, state)
    assert rate(judge, 1, scores(), 0) is receipt
