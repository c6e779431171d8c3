"""What the web process runs beside its requests."""

from collections.abc import Callable
from functools import partial

from django.conf import settings

from redaction.models.background import background
from webapp.evaluations.work import evaluate_once
from webapp.jobs import turns
from webapp.jobs.chores import ChoreThread, all_chores
from webapp.jobs.models import Kind
from webapp.jobs.presence import PresenceThread
from webapp.jobs.sweeper import sweeper_threads
from webapp.jobs.threads import RepeatingThread, WorkerThread
from webapp.jobs.work import work_once


def web_threads() -> list[RepeatingThread]:
    own_chores = [ChoreThread(chore) for chore in all_chores() if chore.needs_home]
    return [*own_chores] if settings.REDIS_URL else [*own_chores, *_worker_threads(), *sweeper_threads()]


def _worker_threads() -> list[RepeatingThread]:
    """One is kept for pastes, so that they start the moment they arrive."""
    jobs: list[Callable[[], bool]] = [work_once, partial(work_once, turns.PASTES), background()(evaluate_once)]
    return [PresenceThread(Kind.WORKER), *map(WorkerThread, jobs)]
