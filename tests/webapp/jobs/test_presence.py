import os

import pytest
from django.utils import timezone

from tests.webapp.waiting import wait_for
from webapp.jobs import presence
from webapp.jobs.models import Kind, Presence
from webapp.jobs.threads import start_threads, stop_threads


@pytest.mark.django_db(transaction=True)
def test_a_process_is_alive_until_it_stops(monkeypatch):
    monkeypatch.setenv("REPHRAIN_DEVICE", "cpu")
    threads = start_threads(*map(presence.PresenceThread, Kind))
    wait_for(lambda: presence.alive().count() == 2)
    assert [(one.kind, one.device) for one in presence.alive()] == [("worker", "cpu"), ("sweeper", "")]
    assert presence.alive(Kind.WORKER).get().name.endswith(f":{os.getpid()}")
    stop_threads(threads)
    assert not Presence.objects.exists()


def test_a_silent_process_is_missing_until_it_reports_and_is_forgotten_in_the_end(db):
    worker = presence.PresenceThread(Kind.WORKER)
    worker.report()
    Presence.objects.update(seen_at=timezone.now() - presence.MISSING_AFTER * 2)
    presence.forget_the_dead()
    assert (presence.alive().count(), Presence.objects.count()) == (0, 1)
    worker.report()
    assert presence.alive().count() == 1
    Presence.objects.update(seen_at=timezone.now() - presence.FORGOTTEN_AFTER * 2)
    presence.forget_the_dead()
    assert not Presence.objects.exists()
