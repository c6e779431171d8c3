"""The list of past batches."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from webapp.batches.filters import GROUPS, containing
from webapp.batches.models import UNSTARTED, Batch, Comment, State
from webapp.batches.tallies import Tally, tallies
from webapp.core.fields import to_stored

_ITS_COMMENTS = Comment.objects.filter(batch=OuterRef("pk"))
_AWAITS_REVIEW = Q(Exists(_ITS_COMMENTS.filter(GROUPS["review"].condition())))

STATUSES = {
    "all": ("All", Q()),
    "running": ("Checking", Q(state=State.RUNNING)),
    "review": ("To review", _AWAITS_REVIEW),
    "done": ("Done", Q(state=State.FINISHED) & ~_AWAITS_REVIEW),
    "cancelled": ("Cancelled", Q(state=State.CANCELLED)),
}


@dataclass(frozen=True)
class Summary:
    batch: Batch
    tally: Tally
    first_comment: Comment | None


def listed_batches() -> QuerySet[Batch]:
    """All but the one that stores the review queue's comments, which only the queue's own routes may touch."""
    return Batch.objects.filter(queue=None)


def started_batches() -> QuerySet[Batch]:
    return listed_batches().exclude(state__in=UNSTARTED).select_related("created_by").order_by("-pk")


def find_batches(status: str, search: str) -> QuerySet[Batch]:
    batches = started_batches().filter(STATUSES[status][1])
    if not search:
        return batches
    return batches.filter(Q(file_name__icontains=to_stored(search)) | Exists(_ITS_COMMENTS.filter(containing(search))))


def summarise(batches: Sequence[Batch]) -> list[Summary]:
    firsts = {comment.batch_id: comment for comment in Comment.objects.filter(batch__in=batches, position=1)}
    return [Summary(batch, tally, firsts.get(batch.pk)) for batch, tally in zip(batches, tallies(batches), strict=True)]
