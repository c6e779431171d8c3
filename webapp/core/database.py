from functools import cache

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from redaction.errors import ConfigError

MIGRATION_LOCK = int.from_bytes(b"rephrain", "big")


def migrate() -> None:
    """Makes the database, or brings it up to date. Processes that start together take turns."""
    try:
        lift_time_limit()
        on_postgresql(f"SELECT pg_advisory_lock({MIGRATION_LOCK})")
        try:
            call_command("migrate", verbosity=0)
        finally:
            on_postgresql(f"SELECT pg_advisory_unlock({MIGRATION_LOCK})")
    except OperationalError as error:
        setting = "DATABASE_URL" if settings.DATABASE_URL else "REPHRAIN_HOME"
        raise ConfigError(f"The database can't be opened. Check {setting}. It said: {error}") from None


def is_migrated() -> bool:
    return known_migrations() <= set(MigrationRecorder(connection).applied_migrations())


@cache
def known_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.nodes)


def lift_time_limit() -> None:
    """Lets this thread's statements take as long as they need, until its connection closes."""
    on_postgresql("SET statement_timeout = 0")


def on_postgresql(statement: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(statement)
