"""Taking in a forum's comments. They are all rows of one batch, which the workers serve like any other."""

import hashlib
import json

from django.db import transaction
from django.db.models import Exists, OuterRef

from webapp.batches.models import Batch, Comment, State
from webapp.jobs import claims
from webapp.jobs.wake import wake_workers
from webapp.moderation.locking import locked_queue
from webapp.moderation.models import Item

BATCH_NAME = "Review queue"


def receive(
    text: str,
    *,
    source: str,
    forum_id: str = "",
    link: str = "",
    parent_id: str = "",
    parent_text: str = "",
    author_id: str = "",
) -> Item:
    """The comment's item, which is the earlier one if it was sent before. An edited text is a new item."""
    identity = [forum_id] if forum_id else [author_id, link, parent_id]
    fingerprint = hashlib.sha256(json.dumps([*identity, text]).encode()).hexdigest()
    with locked_queue() as queue:
        if known := Item.objects.filter(fingerprint=fingerprint).first():
            return known
        batch_id = queue.batch_id or _create_batch().pk
        queue.batch_id, queue.last_number = batch_id, queue.last_number + 1
        queue.save()
        item = Item.objects.create(
            id=queue.last_number,
            comment=Comment.objects.create(batch_id=batch_id, position=queue.last_number, text=text),
            fingerprint=fingerprint,
            source=source,
            forum_id=forum_id,
            link=link,
            parent_id=parent_id,
            parent_text=parent_text,
            author_id=author_id,
        )
        _ask_for_work(batch_id)
    return item


def resume_stranded() -> None:
    """A worker may call the batch finished in the very moment that a comment arrives."""
    has_work = Exists(claims.pending().filter(batch=OuterRef("pk")))
    for batch in Batch.objects.filter(has_work, queue__isnull=False, state=State.FINISHED):
        _ask_for_work(batch.pk)


def _create_batch() -> Batch:
    return Batch.objects.create(file_name=BATCH_NAME, state=State.RUNNING, columns=["text"], text_column="text")


def _ask_for_work(batch_id: int) -> None:
    """Workers go by a batch's total, so this one's is its backlog.

    A trickle is then a small batch, and goes before uploads. A flood is a large one, and lets pastes go first.
    """
    backlog = claims.pending().filter(batch=batch_id)[: claims.SMALL_BATCH_COMMENTS + 1].count()
    Batch.objects.filter(pk=batch_id).update(state=State.RUNNING, total=backlog)
    # In a flood the workers are awake already.
    if backlog <= claims.SMALL_BATCH_COMMENTS:
        transaction.on_commit(wake_workers)
