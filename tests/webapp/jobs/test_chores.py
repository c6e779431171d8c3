import threading
from datetime import timedelta

from tests.webapp.waiting import wait_for
from webapp.jobs import threads
from webapp.jobs.chores import Chore, ChoreThread, all_chores
from webapp.jobs.embedded import web_threads
from webapp.jobs.sweeper import sweeper_threads

OFTEN = timedelta(milliseconds=1)


def test_a_stuck_chore_and_a_failing_one_hold_up_no_other(monkeypatch, caplog):
    monkeypatch.setattr(threads, "SWEEP_SECONDS", 0.001)
    unstuck, runs, failures = threading.Event(), [], []

    def fail():
        failures.append("a private " + "comment")
        raise ValueError(failures[0])

    chores = [Chore(unstuck.wait, OFTEN), Chore(fail, timedelta(days=1)), Chore(lambda: runs.append(1), OFTEN)]
    started = threads.start_threads(*map(ChoreThread, chores))
    wait_for(lambda: len(runs) > 2 and len(failures) > 2)
    unstuck.set()
    threads.stop_threads(started)
    assert "The chore fail failed (ValueError)" in caplog.text
    assert "a private comment" not in caplog.text


def declared_among(some_threads):
    return [thread.chore for thread in some_threads if getattr(thread, "chore", None) in all_chores()]


def test_each_chore_runs_in_one_place_in_either_mode(settings):
    assert sorted(declared_among(web_threads()), key=id) == sorted(all_chores(), key=id)
    settings.REDIS_URL = "redis://127.0.0.1/0"
    in_web, in_sweeper = declared_among(web_threads()), declared_among(sweeper_threads())
    assert sorted(in_web + in_sweeper, key=id) == sorted(all_chores(), key=id)
    assert {chore.needs_home for chore in in_web} == {True}
