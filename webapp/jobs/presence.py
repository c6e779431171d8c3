"""Which workers and sweepers are running, by the database's clock."""

import logging
import os
import socket
from datetime import timedelta

from django.db import Error
from django.db.models import QuerySet
from django.db.models.functions import Now

from redaction.config import Config
from redaction.models.runtime import ctranslate2_device
from webapp.jobs.chores import Chore, ChoreThread
from webapp.jobs.models import Kind, Presence

logger = logging.getLogger(__name__)

REPORT_EVERY = timedelta(seconds=5)
MISSING_AFTER = timedelta(seconds=30)
FORGOTTEN_AFTER = timedelta(days=1)


def alive(kind: Kind | None = None) -> QuerySet[Presence]:
    recent = Presence.objects.filter(seen_at__gt=Now() - MISSING_AFTER).order_by("-kind", "name")
    return recent.filter(kind=kind) if kind else recent


class PresenceThread(ChoreThread):
    """Reports from a thread of its own, so that a process that is busy still counts as alive."""

    def __init__(self, kind: Kind) -> None:
        super().__init__(Chore(self.report, REPORT_EVERY))
        self.identity = {"name": f"{socket.gethostname()}:{os.getpid()}", "kind": kind}

    def report(self) -> None:
        if not Presence.objects.filter(**self.identity).update(seen_at=Now()):
            device = ctranslate2_device(Config.from_env()) if self.identity["kind"] == Kind.WORKER else ""
            Presence.objects.create(**self.identity, device=device, seen_at=Now())

    def finish(self) -> None:
        try:
            Presence.objects.filter(**self.identity).delete()
        except Error as error:
            logger.warning("This process could not record that it has stopped: %s", error)


def forget_the_dead() -> None:
    Presence.objects.filter(seen_at__lt=Now() - FORGOTTEN_AFTER).delete()
