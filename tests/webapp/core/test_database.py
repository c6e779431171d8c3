from unittest.mock import MagicMock

import pytest
from django.db import OperationalError

from redaction.errors import ConfigError
from webapp.core import database


def test_postgresql_is_migrated_under_a_lock_that_a_failure_frees(monkeypatch):
    steps, connection = [], MagicMock(vendor="postgresql")
    connection.cursor().__enter__().execute = steps.append

    def fail(command, **_):
        steps.append(command)
        raise OperationalError

    monkeypatch.setattr(database, "connection", connection)
    monkeypatch.setattr(database, "call_command", fail)
    with pytest.raises(ConfigError):
        database.migrate()
    assert steps == [
        "SET statement_timeout = 0",
        f"SELECT pg_advisory_lock({database.MIGRATION_LOCK})",
        "migrate",
        f"SELECT pg_advisory_unlock({database.MIGRATION_LOCK})",
    ]
