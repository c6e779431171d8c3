"""Who works on which comments. Every change is one conditional UPDATE, timed by the database's clock."""

from dataclasses import asdict, dataclass
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from redaction.results import Result
from webapp.batches.comparison import Comparison
from webapp.batches.models import Batch, Comment, Outcome, State, Working, default_systems, findings_of

SMALL_BATCH_COMMENTS = 50
CHUNK_CHARS_A_COMMENT = 250
# A research system may take seconds over each.
COMPARISON_CHUNK_COMMENTS = 2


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


def next_batch(*, small_only: bool = False, auto_only: bool = False) -> Batch | None:
    """Small batches go first, as someone is watching them, and `auto`'s before the others. Equals take turns.

    A worker that is kept for small batches takes no comparison, since even a small one is slow.
    """
    is_small, is_auto = Q(total__lte=SMALL_BATCH_COMMENTS), Q(systems=default_systems())
    batches = Batch.objects.filter(
        Q(retry_at=None) | Q(retry_at__lt=Now()),
        Exists(claimable().filter(batch=OuterRef("pk"))),
        is_small if small_only else Q(),
        is_auto if small_only or auto_only else Q(),
        state=State.RUNNING,
    )
    order = ("-quick", "-small", F("served_at").asc(nulls_first=True), "pk")
    return batches.alias(quick=is_small & is_auto, small=is_small).order_by(*order).first()


def claim(batch: Batch) -> Claim:
    """Leases the batch's next few comments. It comes back short if another worker got there first."""
    lease, chunk = uuid4(), _next_chunk(batch)
    claimable().filter(pk__in=chunk).update(
        lease=lease, leased_until=Now() + settings.LEASE, attempts=F("attempts") + 1
    )
    Batch.objects.filter(pk=batch.pk).update(served_at=Now(), problem="", retry_at=None)
    return Claim(lease, list(Comment.objects.filter(pk__in=chunk, lease=lease).order_by("position")))


def _next_chunk(batch: Batch) -> list[int]:
    most = COMPARISON_CHUNK_COMMENTS if batch.is_comparison else settings.CHUNK_COMMENTS
    size = 1 if batch.total <= SMALL_BATCH_COMMENTS else most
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
    store_comparison(comment, Comparison(result))


@transaction.atomic(savepoint=False)
def store_comparison(comment: Comment, comparison: Comparison) -> None:
    """The first result stands, so a worker that was only slow does no harm by finishing late."""
    is_first = (
        pending()
        .filter(pk=comment.pk)
        .update(
            outcome=comparison.result.status.value,
            findings=findings_of(comparison.result),
            by_system=[asdict(output) for output in comparison.outputs],
            lease=None,
            leased_until=None,
            version=F("version") + 1,
        )
    )
    if is_first:
        Working.objects.bulk_create(
            Working(
                batch_id=comment.batch_id,
                position=comment.position,
                system=system,
                traces=[asdict(trace) for trace in traces],
            )
            for system, traces in comparison.traces.items()
        )
