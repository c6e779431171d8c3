"""Rewriting is the slow work, so only a few calls do it at once and `check` keeps its share of the machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from django.db import close_old_connections

from webapp.api.errors import TryLaterError

REWRITES_AT_ONCE = 4
PATIENCE_SECONDS = 30

_turns = BoundedSemaphore(REWRITES_AT_ONCE)


@contextmanager
def turn_to_rewrite() -> Iterator[None]:
    if not _turns.acquire(blocking=False):
        # A long line of waiting calls would otherwise hold every connection that PostgreSQL allows.
        close_old_connections()
        if not _turns.acquire(timeout=PATIENCE_SECONDS):
            raise TryLaterError(503, "Too many comments are being rewritten. Try again shortly, or send a batch.")
    try:
        yield
    finally:
        _turns.release()
