import pytest
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder

from webapp.accounts.access import SignInRequiredMiddleware

# The probe reads from a thread of its own.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def failing(client, monkeypatch):
    def fail(*_):
        raise OperationalError("no such column")

    monkeypatch.setattr(SignInRequiredMiddleware, "process_view", fail)
    client.raise_request_exception = False
    return client


def test_a_faulty_query_is_not_called_an_outage(failing, caplog):
    response = failing.get("/batches/")
    assert response.status_code == 500
    assert "database" not in response.text
    assert "Traceback" in caplog.text


def test_a_database_that_lacks_a_migration_is_named(failing):
    recorder = MigrationRecorder(connection)
    recorder.record_unapplied("jobs", "0001_initial")
    try:
        response = failing.get("/batches/")
    finally:
        recorder.record_applied("jobs", "0001_initial")
    assert response.status_code == 503
    assert "The database is not up to date" in response.text
