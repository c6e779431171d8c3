"""Telling workers that there is work. They also look every few seconds, so a lost call only delays it."""

import logging
import threading

from django.conf import settings
from kombu.exceptions import OperationalError
from redis import RedisError

from webapp.celery import app

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 5
WORK_TASK = "rephrain.work"

alarms: list[threading.Event] = []
"""One for each worker thread in this process."""


def wake_threads() -> None:
    for alarm in alarms:
        alarm.set()


def wake_workers() -> None:
    wake_threads()
    if settings.REDIS_URL:
        try:
            app.send_task(WORK_TASK)
        except (OperationalError, RedisError) as error:
            logger.warning("The workers could not be woken: %s", error)
