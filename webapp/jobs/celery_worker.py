"""Server mode's worker. A task carries no data: it only says to look in the database."""

import logging
import threading
import time
from typing import Any

from celery import bootsteps, signals
from celery.worker.state import reserved_requests
from django.conf import settings

from redaction.errors import ConfigError, RephrainError
from webapp.celery import app
from webapp.core.engine import prepared_engine
from webapp.evaluations.work import evaluate_once
from webapp.jobs.embedded import WorkerThread
from webapp.jobs.wake import SWEEP_SECONDS, WORK_TASK, wake_threads, wake_workers
from webapp.jobs.work import work_once

logger = logging.getLogger(__name__)

# A worker can only be stopped gently between tasks.
TASK_SECONDS = 5


def work() -> None:
    wake_threads()
    deadline = time.monotonic() + TASK_SECONDS
    while work_once():
        if time.monotonic() > deadline:
            wake_workers()
            return


class Sweep(bootsteps.StartStopStep):  # type: ignore[misc]
    """Wakes this worker's idle processes, which then find any work whose message or worker was lost."""

    # A step of the consumer starts again after Redis comes back, which clears the timers.
    requires = ("celery.worker.consumer.tasks:Tasks",)
    timer: Any = None

    def start(self, parent: Any) -> None:
        self.timer = parent.timer.call_repeatedly(SWEEP_SECONDS, self.wake_idle, (parent.controller.concurrency,))

    def stop(self, parent: Any) -> None:
        if self.timer:
            self.timer.cancel()

    def wake_idle(self, processes: int) -> None:
        for _ in range(processes - len(reserved_requests)):
            wake_workers()


def load_models_early(**_: object) -> None:
    # In the child, because CUDA can't cross a fork; in a thread, because Celery kills a child that is slow to start.
    threading.Thread(target=_load_models, daemon=True).start()


def _load_models() -> None:
    try:
        prepared_engine()
    except RephrainError as error:
        logger.error("%s", error)


def start_evaluating(**_: object) -> None:
    """Beside the tasks, not among them: a step can take minutes to load its models, and a paste would wait for it."""
    WorkerThread(evaluate_once).start()


app.task(work, name=WORK_TASK)
app.steps["consumer"].add(Sweep)
signals.worker_process_init.connect(load_models_early)
signals.worker_process_init.connect(start_evaluating)


def run_worker(concurrency: int) -> None:
    if not settings.REDIS_URL:
        raise ConfigError("A worker needs REDIS_URL. Without it, `rephrain serve` does the work itself.")
    app.worker_main(
        ["worker", f"--concurrency={concurrency}", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    )
