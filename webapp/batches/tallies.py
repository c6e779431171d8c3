"""How many of a batch's comments are in each group."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Count

from webapp.batches.filters import GROUPS
from webapp.batches.models import Batch, Comment, Outcome


@dataclass
class Tally:
    groups: Counter[str] = field(default_factory=Counter)
    checked: int = 0

    @property
    def flagged(self) -> int:
        return self.groups["rewritten"] + self.groups["needs_human"]

    @property
    def reviewed(self) -> int:
        return self.flagged - self.groups["review"]


def tallies(batches: Sequence[Batch]) -> list[Tally]:
    """One query, answered from the index alone."""
    by_batch = {batch.pk: Tally() for batch in batches}
    rows = Comment.objects.filter(batch__in=batches).values_list("batch", "outcome", "decision").annotate(n=Count("*"))
    for batch_id, outcome, decision, count in rows:
        tally = by_batch[batch_id]
        tally.checked += count if outcome != Outcome.PENDING else 0
        for name, group in GROUPS.items():
            tally.groups[name] += count if outcome in group.outcomes and decision in group.decisions else 0
    return list(by_batch.values())
