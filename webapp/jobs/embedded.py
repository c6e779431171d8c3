"""Embedded mode's worker: threads in the web process."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from django.db import connection

from webapp.evaluations.work import evaluate_once
from webapp.jobs.wake import SWEEP_SECONDS, alarms
from webapp.jobs.work import work_once

logger = logging.getLogger(__name__)

STOP_WAIT_SECONDS = 10


class WorkerThread(threading.Thread):
    """Calls its job until that says there is nothing to do, and then sleeps."""

    def __init__(self, job: Callable[[], bool]) -> None:
        super().__init__(name="rephrain-worker", daemon=True)
        self.job = job
        self.alarm = threading.Event()
        self.is_stopping = False

    def run(self) -> None:
        alarms.append(self.alarm)
        while not self.is_stopping:
            if not self._work():
                connection.close()
                self.alarm.wait(SWEEP_SECONDS)
                self.alarm.clear()
        alarms.remove(self.alarm)
        connection.close()

    def _work(self) -> bool:
        try:
            return self.job()
        except Exception:
            logger.exception("The worker failed, and will try again.")
            return False


def start_threads() -> list[WorkerThread]:
    """One is kept for small batches, so that a paste doesn't wait for even one long comment of an upload."""
    threads = [WorkerThread(job) for job in (work_once, partial(work_once, small_only=True), evaluate_once)]
    for thread in threads:
        thread.start()
    return threads


def stop_threads(threads: list[WorkerThread]) -> None:
    """Lets the comments in hand finish, if that is quick. Otherwise their leases run out."""
    for thread in threads:
        thread.is_stopping = True
        thread.alarm.set()
    for thread in threads:
        thread.join(STOP_WAIT_SECONDS)
