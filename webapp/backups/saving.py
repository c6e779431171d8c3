"""Writing a backup."""

from collections.abc import Iterator
from contextlib import contextmanager
from gzip import GzipFile
from typing import IO

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from webapp.backups.format import BackupError, Header, encoded
from webapp.backups.tables import NO_TIME_LIMITS, tables_after


def save(stream: IO[bytes]) -> int:
    """Gives the number of rows. It changes nothing, so a new release can save a database before it migrates it."""
    place = "the database that DATABASE_URL names" if settings.DATABASE_URL else str(settings.HOME)
    try:
        with _one_moment():
            if not (migrations := sorted(MigrationRecorder(connection).applied_migrations())):
                raise BackupError(f"There is no site in {place}. Use the site's own REPHRAIN_HOME or DATABASE_URL.")
            return _write(stream, migrations)
    except Error as error:
        raise BackupError(f"No backup was made, as {place} can't be read: {error}") from None


def _write(stream: IO[bytes], migrations: list[tuple[str, str]]) -> int:
    tables, count = tables_after(migrations), 0
    with GzipFile(filename="", fileobj=stream, mode="wb", compresslevel=6) as lines:
        lines.write(encoded(Header.now(migrations).to_record()))
        for table in tables.values():
            lines.write(encoded({"table": table.name, "columns": list(table.fields), "last_id": table.last_id()}))
            for row in table.rows():
                lines.write(encoded(row))
                count += 1
        lines.write(encoded({"rows": count}))
    return count


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every read sees the same state, and no writer waits."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            cursor.execute(NO_TIME_LIMITS)
            yield
    else:
        # `atomic` would take SQLite's one write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
