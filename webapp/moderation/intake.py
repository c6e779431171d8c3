"""Taking in a forum's comments. They are all rows of one batch, which the workers serve like any other."""

import hashlib
import json
from collections.abc import Mapping

from django.db import transaction
from django.db.models import F

from webapp.batches.models import Batch, Comment, State
from webapp.jobs.wake import wake_workers
from webapp.moderation.locking import locked_queue
from webapp.moderation.models import Item, Policy

BATCH_NAME = "Review queue"


def belongs_in_queue(*, offends: bool, is_english: bool) -> bool:
    """Whether to store a comment that a forum sent. One that could not be checked at all counts as offending."""
    return offends or (not is_english and Policy.load().queues_other_languages)


def receive(
    text: str,
    *,
    source: str,
    forum_id: str = "",
    link: str = "",
    parent_id: str = "",
    parent_text: str = "",
    parent_author_id: str = "",
    author_id: str = "",
    reported: bool = False,
) -> Item:
    """The comment's item, which is the earlier one if it was sent before. An edited text is a new item."""
    identity = [forum_id] if forum_id else [author_id, link, parent_id]
    fingerprint = hashlib.sha256(json.dumps([*identity, text]).encode()).hexdigest()
    details = {
        "link": link,
        "parent_id": parent_id,
        "parent_author_id": parent_author_id,
        "author_id": author_id,
        "reported": reported,
    }
    with locked_queue() as queue:
        if known := Item.objects.filter(fingerprint=fingerprint).first():
            _fill_in(known, details)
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
            parent_text=parent_text,
            **details,
        )
        Batch.objects.filter(pk=batch_id).update(state=State.RUNNING, total=F("total") + 1)
        transaction.on_commit(wake_workers)
    return item


def _fill_in(item: Item, details: Mapping[str, object]) -> None:
    """A later call may bring a report, or the ids by which a deletion will look for the comment."""
    if new := {name: value for name, value in details.items() if value and not getattr(item, name)}:
        Item.objects.filter(pk=item.pk).update(**new)
        Comment.objects.filter(pk=item.comment_id).update(version=F("version") + 1)
        item.refresh_from_db()


def _create_batch() -> Batch:
    """As nobody made it, workers never take it for a paste: it shares each claim with the uploads, after the pastes."""
    return Batch.objects.create(file_name=BATCH_NAME, state=State.RUNNING, columns=["text"], text_column="text")
