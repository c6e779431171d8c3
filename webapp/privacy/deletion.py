"""Deletion on request: first finding every copy, for a preview, and then erasing them."""

from dataclasses import dataclass
from typing import Any

from webapp.privacy import erasing
from webapp.privacy.comments import Stored, find_comments
from webapp.privacy.copies import Copies, copies_of
from webapp.privacy.models import Deletion
from webapp.privacy.subjects import Subject
from webapp.privacy.uploads import uploads_holding


@dataclass(frozen=True)
class Plan:
    subject: Subject
    comments: list[Stored]
    places: list[Copies[Any]]
    spared: int

    @property
    def counts(self) -> dict[str, int]:
        return {place.name: len(place.rows) for place in self.places}

    @property
    def lines(self) -> list[tuple[str, int]]:
        return [(place.label, len(place.rows)) for place in self.places if place.rows]

    def carry_out(self, made_by: str) -> None:
        """The comments go last. Their ids lead to the copies, so a request that is cut short can be made again."""
        for place in reversed(self.places):
            place.erase()
        Deletion.objects.create(basis=self.subject.basis, made_by=made_by, counts=self.counts)


def plan_deletion(subject: Subject) -> Plan:
    found = find_comments(subject)
    items = [row.item_id for row in found.comments if row.item_id]
    comments = [row.pk for row in found.comments if not row.item_id]
    uploads = uploads_holding(subject, found.texts)
    places: list[Copies[Any]] = [
        Copies("queue_items", "Queue items, with their decisions and webhooks", items, erasing.delete_items),
        Copies("batch_comments", "Comments in batches, with their rewrites", comments, erasing.delete_comments),
        Copies("parents", "Copies shown as the parent of a reply", found.replies, erasing.blank_parents),
        Copies("cells", "Copies in other rows of uploaded files", found.quoting_cells, erasing.blank_cells),
        Copies("uploads", "Whole uploaded files that are not imported yet", uploads, erasing.delete_batches),
        *copies_of(found.texts),
    ]
    return Plan(subject, found.comments, places, found.spared)
