"""Whether the database and Redis answer, and the database is up to date."""

from concurrent.futures import Future, wait

from django.conf import settings
from redis import Redis

from webapp.core.database import is_migrated, known_migrations
from webapp.status.probe import Probe

PATIENCE_SECONDS = 2


def readiness(*, with_redis: bool = True) -> dict[str, bool]:
    """Embedded mode has no entry for Redis."""
    # Reading the migrations' files takes a while the first time, which must not count against the database.
    known_migrations()
    asked: dict[str, Future[bool]] = {"database": _database.ask()}
    if with_redis and settings.REDIS_URL:
        asked["redis"] = _redis.ask()
    answered, _ = wait(asked.values(), PATIENCE_SECONDS)
    is_up = {name: future in answered and not future.exception() for name, future in asked.items()}
    return is_up | {"migrations": is_up["database"] and asked["database"].result()}


def _ping_redis() -> bool:
    timeouts = {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
    with Redis.from_url(settings.REDIS_URL, **timeouts) as redis:
        return bool(redis.ping())


_database, _redis = Probe(is_migrated), Probe(_ping_redis)
