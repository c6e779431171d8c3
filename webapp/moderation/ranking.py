"""Putting rewritten comments in their place in the queue, the worst first."""

from redaction.results import GRAVE_REASONS, Reason
from webapp.batches.models import Comment, Outcome
from webapp.moderation.locking import locked_queue
from webapp.moderation.models import Item, ItemState

STEPS_A_TIER = 10_000
ITEMS_A_ROUND = 200


def severity(comment: Comment) -> int:
    """The grave, then other offence, then the rest, and each by its score."""
    reason, score = comment.findings.get("reason"), comment.findings.get("score")
    tier = 2 if reason in GRAVE_REASONS else int(comment.is_flagged)
    # An unchecked comment could be anything, and an author at risk must not wait behind surer finds.
    heads_its_tier = score is None or comment.outcome == Outcome.NOT_ENGLISH or reason == Reason.SELF_HARM
    share: float = 1 if heads_its_tier else score
    return tier * STEPS_A_TIER + round(share * (STEPS_A_TIER - 1))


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
