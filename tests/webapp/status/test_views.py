import socket
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from tests.webapp.end_to_end.processes import free_port
from tests.webapp.evaluations.factories import started
from tests.webapp.factories import clean, finished_batch, rewritten, threat
from tests.webapp.moderation.factories import decide, queued
from webapp.batches.intake import create_from_texts
from webapp.batches.models import Batch, State
from webapp.evaluations.models import Evaluation
from webapp.jobs.models import Kind, Presence
from webapp.moderation.intake import receive
from webapp.moderation.models import Delivery

# The probes read from threads of their own.
pytestmark = pytest.mark.django_db(transaction=True)

TOKEN = "a-token-for-prometheus"


@pytest.fixture
def scrape(client, settings):
    settings.METRICS_TOKEN = TOKEN

    def samples():
        text = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        found = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
        return {(sample.name.removeprefix("rephrain_"), *sample.labels.values()): sample.value for sample in found}

    return samples


@pytest.fixture
def page(admin, signed_in):
    return lambda: signed_in(admin).get("/status/").text


def ago(**time):
    return timezone.now() - timedelta(**time)


def report(kind, machine="far-away", seconds_ago=0):
    Presence.objects.create(name=f"{machine}:7", kind=kind, seen_at=ago(seconds=seconds_ago))


def fail_a_webhook():
    Delivery.objects.create(decision=decide(queued()), problem="It answered 500.")


def test_probes_answer_under_any_host_name(client):
    inside = {"Host": "10.1.2.3:8000"}
    assert client.get("/healthz", headers=inside).json() == {"status": "ok"}
    assert client.get("/readyz", headers=inside).json() == {"status": "ok", "database": True, "migrations": True}


def test_a_missing_migration_is_not_ready(client, page):
    recorder = MigrationRecorder(connection)
    recorder.record_unapplied("jobs", "0001_initial")
    try:
        response, words = client.get("/readyz"), page()
    finally:
        recorder.record_applied("jobs", "0001_initial")
    assert (response.status_code, response.json()["migrations"]) == (503, False)
    assert "not up to date" in words


@pytest.mark.parametrize(("token", "sent"), [("", "Bearer "), ("", ""), (TOKEN, ""), (TOKEN, "Bearer é")])
def test_metrics_need_the_token(client, settings, token, sent):
    settings.METRICS_TOKEN = token
    response = client.get("/metrics", headers={"Authorization": sent})
    assert response.status_code == 403
    assert "REPHRAIN_METRICS_TOKEN" in response.text


def test_metrics_count_the_work(scrape, moderator):
    finished_batch(moderator, clean(), clean(), threat())
    fail_a_webhook()
    queued(rewritten("That damn train"))
    create_from_texts(moderator, ["One", "Two"])
    Batch.objects.filter(pk=create_from_texts(moderator, ["Three"]).pk).update(state=State.CANCELLED)
    report(Kind.WORKER)
    report(Kind.SWEEPER, seconds_ago=60)
    found = scrape()
    assert [found["comments", outcome] for outcome in ("clean", "rewritten", "needs_human")] == [2, 2, 1]
    names = ("comments_waiting", "queue_items_to_review", "workers_alive", "sweepers_alive", "webhooks_failing")
    assert [found[name,] for name in names] == [2, 1, 1, 0, 1]


def test_a_forum_comment_has_waited_since_it_came_and_not_since_the_queue_began(scrape, moderator):
    assert scrape()["oldest_waiting_seconds",] == 0
    item = receive("Hello", source="api")
    item.received_at = ago(hours=1)
    item.save()
    Batch.objects.update(created_at=ago(days=9))
    assert scrape()["oldest_waiting_seconds",] // 3600 == 1
    Batch.objects.filter(pk=create_from_texts(moderator, ["One"]).pk).update(created_at=ago(hours=2))
    assert scrape()["oldest_waiting_seconds",] // 3600 == 2


def test_requests_are_counted_by_route_and_nothing_sent_becomes_a_label(scrape, web):
    key = ("http_requests_total", "GET", "batch", "404")
    before = scrape().get(key, 0)
    for path in ("/batches/7/?q=aardvark", "/batches/8/", "/aardvark", "/static/aardvark", "/sign-in/aardvark/"):
        web.get(path)
    web.generic("AARDVARK", "/")
    found = scrape()
    assert found[key] == before + 2
    assert found["http_request_duration_seconds_count", "batch"] >= 2
    assert "aardvark" not in str(found).lower()


def test_the_page_says_what_is_not_running_and_what_to_do(page, settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    report(Kind.WORKER, seconds_ago=60)
    words = page()
    for expected in ("No worker is running", "rephrain worker", "No sweeper is running", "Redis doesn't answer"):
        assert expected in words
    assert "Everything is running" not in words


def test_the_page_says_when_all_is_well_and_when_it_no_longer_is(page, moderator):
    report(Kind.WORKER)
    report(Kind.SWEEPER)
    assert "Everything is running" in page()
    fail_a_webhook()
    Batch.objects.filter(pk=create_from_texts(moderator, ["One"]).pk).update(problem="No CUDA device was found.")
    words = page()
    assert "Everything is running" not in words
    assert "1 webhook is failing" in words
    assert "No CUDA device was found." in words


def test_evaluations_are_counted_and_a_stopped_one_is_a_problem(page, scrape, admin):
    started(admin)
    assert "1 running</a>, with no worker" in page()
    report(Kind.WORKER)
    report(Kind.SWEEPER)
    assert "Everything is running" in page()
    Evaluation.objects.filter(pk=started(admin).pk).update(state="failed", problem="Measuring METEOR failed.")
    words, found = page(), scrape()
    assert "Everything is running" not in words
    assert "Measuring METEOR failed." in words
    assert [found["evaluations", state] for state in ("running", "failed")] == [1, 1]


def test_a_health_check_counts_only_this_machine():
    report(Kind.WORKER)
    report(Kind.SWEEPER, socket.gethostname())
    assert call_command("is_running", "sweeper") == "A sweeper is running."
    with pytest.raises(CommandError, match="No worker"):
        call_command("is_running", "worker")
