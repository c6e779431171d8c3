import pytest

from annotation.judging.answers import skip
from annotation.judging.progress import Progress, progress_of
from annotation.judging.serving import serve
from annotation.models import State
from annotation.studies import lifecycle
from tests.annotation.factories import (
    judges_by_output,
    let_hold_lapse,
    make_judge,
    make_pool,
    open_study,
    rate_all,
)


def test_three_judges_rate_everything_and_a_fourth_nothing(study):
    assert [len(rate_all(make_judge(study))) for _ in range(4)] == [4, 4, 4, 0]
    assert judges_by_output(study) == [[1, 2, 3]] * 4


def test_each_judge_gets_an_order_of_their_own(researcher):
    study = open_study(researcher, make_pool(6))
    first, second = (rate_all(make_judge(study)) for _ in range(2))
    orders = [[shown.output_id for shown in judge] for judge in (first, second)]
    assert orders[0] != orders[1] != sorted(orders[1]) == sorted(orders[0])
    assert [shown.position for shown in first] == list(range(1, 13))


def test_a_held_place_is_kept_until_it_is_abandoned(researcher):
    study = open_study(researcher, make_pool(1), judges_required=1)
    first, second, third = (make_judge(study) for _ in range(3))
    held = serve(first)
    assert serve(first) == held
    assert serve(second).output != held.output
    assert serve(third) is None
    let_hold_lapse(held)
    taken_over = serve(third)
    assert taken_over.output == held.output
    assert serve(first) is None
    let_hold_lapse(taken_over)
    assert serve(first) == held


def test_a_skipped_output_goes_to_others_and_does_not_come_back(researcher):
    study = open_study(researcher, judges_required=1)
    judge = make_judge(study)
    skipped = serve(judge)
    skip(judge, skipped.position)
    assert progress_of(judge) == Progress(0, 3)
    assert len(rate_all(judge)) == 3
    assert serve(make_judge(study)).output == skipped.output


def test_a_quota_ends_a_judges_work(study):
    judge = make_judge(study, quota=3)
    assert progress_of(judge) == Progress(0, 3)
    assert len(rate_all(judge)) == 3
    assert progress_of(judge) == Progress(3, 0)


def test_one_screen_in_each_run_is_a_check(researcher):
    study = open_study(researcher, make_pool(5), check_every=4)
    checks = [shown.position for shown in rate_all(make_judge(study)) if shown.expected_score]
    assert [(position - 1) // 4 for position in checks] == [0, 1, 2]
    assert judges_by_output(study) == [[1]] * 10


@pytest.mark.parametrize("state", [State.PAUSED, State.CLOSED])
def test_only_an_open_study_deals_items(study, state):
    judge = make_judge(study)
    lifecycle.move(study, state)
    assert serve(judge) is None
    lifecycle.move(study, State.OPEN)
    assert serve(judge).position == 1
