"""Rewriting is the slow work, so only a few calls do it at once and `check` keeps its share of the machine."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import BoundedSemaphore

from django.db import close_old_connections

from redaction.models.background import stop_if_abandoned
from webapp.api.errors import TryLaterError

REWRITES_AT_ONCE = 4
PATIENCE_SECONDS = 30
_SECONDS_BETWEEN_LOOKS = 0.2

_turns = BoundedSemaphore(REWRITES_AT_ONCE)
# Anyone can use a publishable key, so one turn is always left for the forum's own server.
_visitors_turns = BoundedSemaphore(REWRITES_AT_ONCE - 1)


@contextmanager
def turn_to_rewrite(*, is_visitor: bool = False) -> Iterator[None]:
    deadline = time.monotonic() + PATIENCE_SECONDS
    with _one_of(_visitors_turns, deadline) if is_visitor else nullcontext(), _one_of(_turns, deadline):
        yield


@contextmanager
def _one_of(turns: BoundedSemaphore, deadline: float) -> Iterator[None]:
    if not turns.acquire(blocking=False):
        # A long line of waiting calls would otherwise hold every connection that PostgreSQL allows.
        close_old_connections()
        while not turns.acquire(timeout=_SECONDS_BETWEEN_LOOKS):
            stop_if_abandoned()
            if time.monotonic() > deadline:
                raise TryLaterError(503, "Too many comments are being rewritten. Try again shortly, or send a batch.")
    try:
        yield
    finally:
        turns.release()
