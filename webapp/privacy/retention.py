"""Deleting what is older than the retention period. Studies are spared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from webapp.batches.listing import started_batches
from webapp.batches.models import Comment
from webapp.evaluations import models as evaluations
from webapp.evaluations.erasure import blank_items
from webapp.evaluations.lifecycle import cancel
from webapp.moderation.models import ONLY_ROW, Item, ItemState
from webapp.privacy import erasing
from webapp.privacy.copies import ERASED, ROWS_A_CHUNK
from webapp.privacy.models import Retention


@dataclass(frozen=True)
class Expired:
    label: str
    rows: QuerySet[Any]
    erase: Callable[[Sequence[int]], None]


def retention_days() -> int | None:
    return Retention.objects.values_list("days", flat=True).first()


def set_retention(days: int | None) -> None:
    if days is None:
        Retention.objects.all().delete()
    else:
        Retention.objects.update_or_create(pk=ONLY_ROW, defaults={"days": days})


def expired(days: int) -> list[Expired]:
    cutoff = timezone.now() - timedelta(days=days)
    items = Item.objects.filter(received_at__lt=cutoff)
    comments = Comment.objects.filter(batch__in=started_batches().filter(created_at__lt=cutoff))
    evaluated = evaluations.Item.objects.filter(evaluation__created_at__lt=cutoff).exclude(source=ERASED)
    return [
        Expired("Decided queue items", items.filter(state=ItemState.DECIDED), erasing.delete_items),
        Expired("Undecided queue items", items.exclude(state=ItemState.DECIDED), erasing.delete_items),
        Expired("Comments in batches", comments, erasing.delete_comments),
        Expired("Comments in evaluations, whose scores stay", evaluated, _blank_evaluated),
    ]


def delete_expired() -> None:
    """The period is read again for each chunk, so that an admin who lengthens it stops the deleting."""
    while (days := retention_days()) and _delete_chunk(days):
        pass


def _delete_chunk(days: int) -> bool:
    for place in expired(days):
        if keys := list(place.rows.order_by().values_list("pk", flat=True)[:ROWS_A_CHUNK]):
            place.erase(keys)
            return True
    return False


def _blank_evaluated(keys: Sequence[int]) -> None:
    """An evaluation that is still running would go on to score the blanks."""
    for evaluation in evaluations.Evaluation.objects.filter(items__in=keys).defer("stored_report").distinct():
        cancel(evaluation)
    blank_items(keys)
