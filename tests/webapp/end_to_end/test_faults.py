"""Faults in the middle of a batch, with real processes. The only help is what a supervisor gives: a restart.

A trigger in the database holds the worker at one comment, so each fault strikes at the same point on any machine.
"""

import json
import signal
import sqlite3
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from itertools import count

import psycopg
import pytest
from celery import Celery
from redis import Redis

from tests.webapp.end_to_end.installation import elsewhere, embedded_mode, server_mode
from tests.webapp.waiting import wait_for
from webapp.jobs.wake import WORK_TASK

SETTINGS = {"REPHRAIN_CHUNK_COMMENTS": "4", "REPHRAIN_LEASE_SECONDS": "3"}
GATED = "This damn gate is stuck again"
GATE_LOCK = 7
GATE = f"""
    CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_advisory_xact_lock_shared({GATE_LOCK}); RETURN new; END';
    CREATE TRIGGER gate BEFORE UPDATE OF outcome ON batches_comment
    FOR EACH ROW WHEN (new.text = '{GATED}') EXECUTE FUNCTION wait_at_gate()
"""
AT_THE_GATE = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
QUEUE = "rephrain"

_numbers = count(2)


def civil(how_many):
    return [f"Thanks for your {next(_numbers)} answers" for _ in range(how_many)]


def rude():
    return f"This damn bus is {next(_numbers)} minutes late"


class Ledger:
    """Every comment that the site has accepted, to hold against what its database has."""

    def __init__(self, site, query):
        self.site, self.client, self.query = site, site.client, query
        self.accepted = []

    def submit_gated_batch(self):
        texts = [rude(), *civil(5), GATED, *civil(4), rude()]
        self.batch_id = self.client.submit(texts)
        self.accepted += texts

    def is_in_the_middle(self):
        """The first chunk has its results, and the gated comment is leased. With two workers, either may come first."""
        rows = self.query(f"SELECT text, outcome, lease FROM batches_comment WHERE batch_id = {self.batch_id}")
        is_leased = any(text == GATED and outcome == "pending" and lease for text, outcome, lease in rows)
        return is_leased and any(outcome != "pending" for _, outcome, _ in rows)

    def use_the_site(self):
        """Comments come in by every door, and each request is answered."""
        pasted, stored, uploaded, submitted = rude(), rude(), civil(2), civil(2)
        self.client.paste(pasted)
        assert self.client.check(stored, store=True)["offensive"]
        self.client.upload(uploaded)
        self.client.submit(submitted)
        self.accepted += [pasted, stored, *uploaded, *submitted]
        for path in ("/healthz", "/batches/", f"/batches/{self.batch_id}/"):
            assert self.client.page(path).status == 200

    def assert_one_result_each(self):
        wait_for(lambda: not self.query("SELECT 1 FROM batches_batch WHERE state <> 'finished'"))
        # Each result that is written raises its comment's version.
        rows = self.query("SELECT text, version, findings FROM batches_comment")
        assert Counter(text for text, _, _ in rows) == Counter(self.accepted)
        for text, version, findings in rows:
            assert (version, json.loads(findings)["offensive"]) == (1, "damn" in text), text
        results = self.client.api(f"batches/{self.batch_id}/results").json()["results"]
        assert [bool(row["result"]) for row in results] == [True] * 12
        logs = "".join(log.read_text() for log in self.site.web.folder.glob("*.log"))
        assert [text for text in self.accepted if text in logs and text != GATED] == []


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    with server_mode(tmp_path_factory.mktemp("faults"), **SETTINGS) as site:

        def query(statement):
            with psycopg.connect(site.environment["DATABASE_URL"]) as connection:
                cursor = connection.execute(statement)
                return cursor.description and cursor.fetchall()

        query(GATE)
        yield Ledger(site, query)


@pytest.fixture
def site(ledger):
    return ledger.site


@pytest.fixture
def broker(site):
    with Redis.from_url(site.environment["REDIS_URL"]) as broker:
        yield broker


@contextmanager
def in_the_middle_of_a_batch(ledger):
    """A worker has some results stored, holds a lease on more, and has written half of those without committing."""
    with closing(psycopg.connect(ledger.site.environment["DATABASE_URL"], autocommit=True)) as keeper:
        keeper.execute(f"SELECT pg_advisory_lock({GATE_LOCK})")
        ledger.submit_gated_batch()
        wait_for(lambda: ledger.is_in_the_middle() and ledger.query(AT_THE_GATE))
        yield


def alive(ledger):
    return Counter(kind for (kind,) in ledger.query("SELECT kind FROM jobs_presence"))


def assert_one_worker_and_one_sweeper_report(ledger):
    """A killed process's row stays, and a new one may have none yet, so the count starts afresh."""
    ledger.query("DELETE FROM jobs_presence")
    wait_for(lambda: alive(ledger) == {"worker": 1, "sweeper": 1})


def assert_tasks_are_taken(ledger, broker):
    """Workers find work without Redis too, so finished work doesn't show that they are listening to it again."""
    broker.config_resetstat()
    ledger.use_the_site()
    wait_for(lambda: "cmdstat_lpush" in broker.info("commandstats") and not broker.exists(QUEUE))
    ledger.assert_one_result_each()


def test_a_worker_is_alive_however_long_it_is_busy(ledger):
    with in_the_middle_of_a_batch(ledger):
        assert_one_worker_and_one_sweeper_report(ledger)
    ledger.assert_one_result_each()


def test_a_worker_is_killed_and_one_with_only_the_two_urls_takes_over(ledger, site):
    with in_the_middle_of_a_batch(ledger):
        site.worker.process.kill()
        ledger.use_the_site()
    site.worker.start()
    ledger.assert_one_result_each()
    assert ledger.query(f"SELECT attempts FROM batches_comment WHERE batch_id = {ledger.batch_id} AND attempts > 1")


def test_the_web_process_is_killed(ledger, site):
    with in_the_middle_of_a_batch(ledger):
        ledger.use_the_site()
        site.web.process.kill()
    wait_for(lambda: not ledger.query("SELECT 1 FROM batches_comment WHERE outcome = 'pending'"))
    site.restart_web()
    ledger.assert_one_result_each()


def test_redis_is_restarted_empty(ledger, site, broker):
    with in_the_middle_of_a_batch(ledger):
        ledger.use_the_site()
        site.redis.process.kill()
        ledger.use_the_site()
        site.redis.start()
    ledger.assert_one_result_each()
    assert_tasks_are_taken(ledger, broker)


def test_redis_is_frozen_and_the_work_ends_before_it_thaws(ledger, site, broker):
    with ExitStack() as until_thawed:
        with in_the_middle_of_a_batch(ledger):
            until_thawed.enter_context(site.redis.process.frozen())
            ledger.use_the_site()
        ledger.assert_one_result_each()
    assert_tasks_are_taken(ledger, broker)


def test_postgresql_freezes_crashes_and_is_restarted(ledger, site):
    def is_refused():
        return site.client.api("batches", {"comments": civil(1)}).status == 503

    with in_the_middle_of_a_batch(ledger):
        ledger.use_the_site()
        with site.postgresql.process.frozen():
            assert is_refused()
        # PostgreSQL's immediate shutdown: it saves nothing, and recovers from its log at the next start.
        site.postgresql.process.popen.send_signal(signal.SIGQUIT)
        site.postgresql.process.popen.wait()
        assert is_refused()
        assert site.client.page("/batches/").status == 503
    site.postgresql.start()
    ledger.use_the_site()
    ledger.assert_one_result_each()
    assert_one_worker_and_one_sweeper_report(ledger)


def test_a_task_is_delivered_twice_to_two_workers(ledger, site, broker, tmp_path):
    with Celery(broker=site.environment["REDIS_URL"], set_as_current=False) as sender:
        sender.send_task(WORK_TASK, queue="aside")
    message = broker.rpop("aside")
    assert_one_worker_and_one_sweeper_report(ledger)
    with elsewhere(tmp_path, "worker", site.environment) as second:
        wait_for(lambda: alive(ledger)["worker"] == 2)
        with in_the_middle_of_a_batch(ledger):
            broker.lpush(QUEUE, message, message)
            ledger.use_the_site()
        ledger.assert_one_result_each()
        wait_for(lambda: not broker.exists(QUEUE))
        # It may still be loading its models, and would be killed if it were given only the usual time to stop.
        second.process.popen.terminate()
        wait_for(lambda: second.process.popen.poll() is not None)
    # A worker that is asked to stop says that it has gone.
    assert alive(ledger)["worker"] == 1
    ledger.assert_one_result_each()


def test_the_embedded_server_is_killed(tmp_path):
    def query(statement):
        with closing(sqlite3.connect(tmp_path / "home" / "rephrain.sqlite3", 60, isolation_level=None)) as database:
            return database.execute(statement).fetchall()

    with embedded_mode(tmp_path, **SETTINGS) as site:
        ledger = Ledger(site, query)
        # Once it is leased, nothing can be written to the gated comment.
        query(f"""
            CREATE TRIGGER gate BEFORE UPDATE ON batches_comment WHEN old.text = '{GATED}' AND old.lease NOT NULL
            BEGIN SELECT RAISE(IGNORE); END
        """)
        ledger.submit_gated_batch()
        wait_for(ledger.is_in_the_middle)
        ledger.use_the_site()
        site.web.process.kill()
        assert ledger.is_in_the_middle()
        query("DROP TRIGGER gate")
        site.restart_web()
        ledger.assert_one_result_each()
