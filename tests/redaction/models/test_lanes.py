from threading import Barrier

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redaction.models.background import background, is_background
from redaction.models.lanes import in_lanes


@given(st.lists(st.text(max_size=9)))
def test_outputs_come_in_the_order_of_their_texts(texts):
    assert in_lanes(lambda some: [[text] for text in some], texts) == [[text] for text in texts]


def test_lanes_run_side_by_side_and_stay_background_work(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    together = Barrier(3, timeout=60)

    def work(texts):
        together.wait()
        return [is_background.get() for _ in texts]

    with background():
        assert in_lanes(work, list("abcde")) == [True] * 5


def test_one_lane_s_error_reaches_the_caller():
    with pytest.raises(ValueError, match="'b'"):
        in_lanes(lambda texts: list(map(int, texts)), ["1", "b", "3"])
