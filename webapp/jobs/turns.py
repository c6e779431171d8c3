"""Whose turn it is. Pastes go first, then small comparisons, and then whichever batch has waited longest."""

from django.conf import settings
from django.db.models import Q
from django.db.models.functions import Coalesce, Now

from webapp.batches.models import Batch, State, default_systems
from webapp.jobs import claims

_SMALL = Q(total__lte=claims.SMALL_BATCH_COMMENTS)

ANY = Q()
AUTO = Q(systems=default_systems())
PASTES = AUTO & _SMALL & Q(created_by__isnull=False)
"""Those for which `claims.is_paste` holds."""


def next_turn(among: Q = ANY) -> list[Batch]:
    """The batches that share the next claim: pastes, or one comparison, or the others. Empty if none is waiting."""
    waiting = (
        Batch.objects.alias(first_free=claims.first_of_batch(claims.claimable()))
        .filter(among, Q(retry_at=None) | Q(retry_at__lt=Now()), state=State.RUNNING, first_free__isnull=False)
        .alias(is_paste=PASTES, is_small_comparison=_SMALL & ~AUTO)
        .order_by("-is_paste", "-is_small_comparison", Coalesce("served_at", "created_at"), "pk")
    )
    batches: list[Batch] = list(waiting[: settings.CHUNK_COMMENTS])
    if not batches or batches[0].is_comparison:
        return batches[:1]
    is_for_pastes = claims.is_paste(batches[0])
    return [batch for batch in batches if not batch.is_comparison and claims.is_paste(batch) == is_for_pastes]
