"""One change to the queue at a time. Each takes milliseconds, and items and decisions then commit in order of id."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from webapp.moderation.models import ONLY_ROW, Queue


@contextmanager
def locked_queue() -> Iterator[Queue]:
    # SQLite ignores the row's lock, and takes its one write lock when the transaction begins.
    with transaction.atomic():
        yield Queue.objects.select_for_update().get_or_create(pk=ONLY_ROW)[0]
