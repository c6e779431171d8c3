"""Whether the database and Redis answer, and the database is up to date."""

from concurrent.futures import Future, wait
from functools import cache
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from redis import Redis

from webapp.status.probe import Probe

PATIENCE_SECONDS = 2


def readiness() -> dict[str, bool]:
    """Embedded mode has no entry for Redis."""
    needed = _migrations()
    asked: dict[str, Future[Any]] = {"database": _database.ask()}
    if settings.REDIS_URL:
        asked["redis"] = _redis.ask()
    answered, _ = wait(asked.values(), PATIENCE_SECONDS)
    is_up = {name: future in answered and not future.exception() for name, future in asked.items()}
    return is_up | {"migrations": is_up["database"] and needed <= asked["database"].result()}


@cache
def _migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.nodes)


def _applied_migrations() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def _ping_redis() -> bool:
    timeouts = {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
    with Redis.from_url(settings.REDIS_URL, **timeouts) as redis:
        return bool(redis.ping())


_database, _redis = Probe(_applied_migrations), Probe(_ping_redis)
