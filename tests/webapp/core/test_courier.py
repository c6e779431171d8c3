import threading

from tests.webapp.waiting import wait_for
from webapp.core.courier import Courier


def test_the_sender_never_waits_and_repeats_are_folded_and_a_failure_is_outlived(caplog):
    thawed, tried = threading.Event(), []

    def deliver(message):
        tried.append(message)
        thawed.wait()
        if message == "first":
            raise TimeoutError

    courier = Courier(deliver, "Not sent")
    courier.send("first")
    wait_for(lambda: tried)
    for _ in range(3):
        courier.send("second")
    thawed.set()
    wait_for(lambda: "second" in tried)
    courier.send("third")
    wait_for(lambda: "third" in tried)
    assert tried == ["first", "second", "third"]
    assert "Not sent: TimeoutError" in caplog.text
