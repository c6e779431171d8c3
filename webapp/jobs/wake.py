"""Telling workers that there is work. They also look every few seconds, so a lost call only delays it."""

import threading

from django.conf import settings

from webapp.celery import app
from webapp.core.courier import Courier

SWEEP_SECONDS = 5
WORK_TASK = "rephrain.work"

alarms: list[threading.Event] = []
"""One for each worker thread in this process."""

_courier = Courier(lambda task: app.send_task(task), "The workers could not be woken")


def wake_threads() -> None:
    for alarm in alarms:
        alarm.set()


def wake_workers() -> None:
    wake_threads()
    if settings.REDIS_URL:
        _courier.send(WORK_TASK)
