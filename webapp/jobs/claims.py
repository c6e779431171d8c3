"""Who works on which comments. Every change is one conditional UPDATE, timed by the database's clock."""

from dataclasses import dataclass
from uuid import UUID, uuid4

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from redaction.results import Result
from webapp.batches.models import Batch, Comment, Outcome, State, findings_of

SMALL_BATCH_COMMENTS = 50
CHUNK_CHARS_A_COMMENT = 250


@dataclass(frozen=True)
class Claim:
    lease: UUID
    comments: list[Comment]

    def held(self) -> QuerySet[Comment]:
        """Those still waiting for a result that no other worker has taken over."""
        return Comment.objects.filter(pk__in=[comment.pk for comment in self.comments], lease=self.lease)


def pending() -> QuerySet[Comment]:
    # A pending comment has no decision. Saying so lets the index give them in order.
    return Comment.objects.filter(outcome=Outcome.PENDING, decision="")


def claimable() -> QuerySet[Comment]:
    return pending().filter(Q(leased_until=None) | Q(leased_until__lt=Now()))


def next_batch(*, small_only: bool = False) -> Batch | None:
    """Small batches go first, as someone is watching them. Within each size, batches take turns."""
    is_small = Q(total__lte=SMALL_BATCH_COMMENTS)
    batches = Batch.objects.filter(
        Q(retry_at=None) | Q(retry_at__lt=Now()),
        Exists(claimable().filter(batch=OuterRef("pk"))),
        is_small if small_only else Q(),
        state=State.RUNNING,
    )
    return batches.alias(small=is_small).order_by("-small", F("served_at").asc(nulls_first=True), "pk").first()


def claim(batch: Batch) -> Claim:
    """Leases the batch's next few comments. It comes back short if another worker got there first."""
    lease, chunk = uuid4(), _next_chunk(batch)
    claimable().filter(pk__in=chunk).update(
        lease=lease, leased_until=Now() + settings.LEASE, attempts=F("attempts") + 1
    )
    Batch.objects.filter(pk=batch.pk).update(served_at=Now(), problem="", retry_at=None)
    return Claim(lease, list(Comment.objects.filter(pk__in=chunk, lease=lease).order_by("position")))


def _next_chunk(batch: Batch) -> list[int]:
    size = 1 if batch.total <= SMALL_BATCH_COMMENTS else settings.CHUNK_COMMENTS
    first, chars_left = claimable().filter(batch=batch).order_by("position")[:size], size * CHUNK_CHARS_A_COMMENT
    chunk: list[int] = []
    for comment_id, text, attempts in first.values_list("pk", "text", "attempts"):
        chars_left -= len(text)
        # A comment whose worker died goes alone, so that if it was the cause it takes no others with it.
        if attempts or chars_left < 0:
            return chunk or [comment_id]
        chunk.append(comment_id)
    return chunk


def renew(claim: Claim) -> None:
    claim.held().update(leased_until=Now() + settings.LEASE)


def release(claim: Claim, *, count_attempt: bool) -> None:
    claim.held().update(lease=None, leased_until=None, attempts=F("attempts") - (0 if count_attempt else 1))


def store(comment: Comment, result: Result) -> None:
    """The first result stands, so a worker that was only slow does no harm by finishing late."""
    pending().filter(pk=comment.pk).update(
        outcome=result.status.value,
        findings=findings_of(result),
        lease=None,
        leased_until=None,
        version=F("version") + 1,
    )
