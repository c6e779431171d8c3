"""Putting rewritten comments in their place in the queue, the worst first."""

from redaction.results import Reason
from webapp.batches.models import Comment, Outcome
from webapp.moderation.locking import locked_queue
from webapp.moderation.models import Item, ItemState

DANGERS = (Reason.THREAT, Reason.GROUP_ATTACK, Reason.SEXUAL_HARASSMENT)
STEPS_A_TIER = 10_000
ITEMS_A_ROUND = 200


def severity(comment: Comment) -> int:
    """Dangers, then other offence, then the clean, and each by its score. An unchecked comment could be anything."""
    tier = 2 if comment.findings.get("reason") in DANGERS else int(comment.outcome != Outcome.CLEAN)
    score: float | None = comment.findings.get("score")
    return tier * STEPS_A_TIER + round((1 if score is None else score) * (STEPS_A_TIER - 1))


def rank_some() -> bool:
    """False if none was ready. Workers take the oldest first, so a long backlog needn't be read through."""
    checking = Item.objects.filter(state=ItemState.CHECKING)
    oldest = checking.order_by("-rank", "pk").values_list("pk", flat=True)[:ITEMS_A_ROUND]
    known = Item.objects.filter(pk__in=list(oldest)).exclude(comment__outcome=Outcome.PENDING)
    if not (ready := list(known.select_related("comment"))):
        return False
    with locked_queue():
        for item in ready:
            checking.filter(pk=item.pk).update(state=ItemState.WAITING, rank=severity(item.comment))
    return True


def rank_all() -> None:
    while rank_some():
        pass
