"""Finding a request's comments among those of the queue and the batches, and where other comments quote them."""

import json
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q

from redaction.files import Cell
from webapp.batches.models import Comment
from webapp.core.fields import to_stored
from webapp.privacy.subjects import COLUMNS, Basis, Subject, comparable, ids_in, quotes

_ITEM_FIELDS = ("id", "forum_id", "author_id", "parent_id", "parent_text")


class Stored(NamedTuple):
    """A comment's row. The last five are None unless it is in the queue."""

    pk: int
    batch_id: int
    position: int
    text: str
    accepted_text: str
    edited_text: str
    cells: dict[str, Cell]
    item_id: int | None
    forum_id: str | None
    author_id: str | None
    parent_id: str | None
    parent_text: str | None

    def ids(self, basis: Basis) -> set[str]:
        own = self.forum_id if basis == Basis.FORUM_ID else self.author_id
        return {own.strip()} if own else ids_in(self.cells, basis)


@dataclass
class Matches:
    texts: set[str]
    comments: list[Stored] = field(default_factory=list)
    replies: list[int] = field(default_factory=list)
    """The queue's items that show one of them as their parent."""
    quoting_cells: list[tuple[int, str]] = field(default_factory=list)
    """The comment and the column of each cell of another row that holds one."""
    spared: int = 0
    """How many comments have the same words but are someone else's."""


def find_comments(subject: Subject) -> Matches:
    named = _named_by(subject)
    texts = {comparable(row.text) for row in named} | {comparable(row.parent_text or "") for row in _replies(subject)}
    if subject.basis == Basis.TEXT:
        texts.add(comparable(subject.value))
    matches = Matches(texts - {""}, named)
    known = {basis: {one for row in named for one in row.ids(basis)} for basis in COLUMNS}
    if subject.basis != Basis.TEXT:
        known[subject.basis].add(subject.value)
    keys = {row.pk for row in named}
    for row in _stored(Q()) if matches.texts else ():
        if row.pk in keys:
            continue
        if comparable(row.text) in matches.texts:
            if not _is_another(row, known):
                matches.comments.append(row)
                continue
            matches.spared += 1
        if row.item_id and row.parent_text and _has_as_parent(row, matches.texts, known[Basis.FORUM_ID]):
            matches.replies.append(row.item_id)
        matches.quoting_cells += [(row.pk, name) for name in row.cells if quotes(name, row.cells[name], matches.texts)]
    return matches


def _named_by(subject: Subject) -> list[Stored]:
    if subject.basis == Basis.TEXT:
        wanted = comparable(subject.value)
        # A suggested rewrite may be what its author went on to post.
        return [
            row for row in _stored(Q()) if wanted in map(comparable, (row.text, row.accepted_text, row.edited_text))
        ]
    as_json = to_stored(json.dumps(subject.value, ensure_ascii=False)[1:-1])
    likely = Q(cells__contains=as_json) | Q((f"queue_item__{subject.basis}__contains", to_stored(subject.value)))
    return [row for row in _stored(likely) if subject.value in row.ids(subject.basis)]


def _replies(subject: Subject) -> Iterator[Stored]:
    """A clean comment is stored only as the parent of a flagged one."""
    return _stored(Q(queue_item__parent_id=subject.value)) if subject.basis == Basis.FORUM_ID else iter(())


def _stored(condition: Q) -> Iterator[Stored]:
    fields = (*Stored._fields[: -len(_ITEM_FIELDS)], *(f"queue_item__{name}" for name in _ITEM_FIELDS))
    return map(Stored._make, Comment.objects.filter(condition).order_by("pk").values_list(*fields).iterator())


def _is_another(row: Stored, known: dict[Basis, set[str]]) -> bool:
    """Two people may write the same words. A row is spared if its own ids say that it is someone else's."""
    # The comment's id settles it, since a file may name the author in another way than the forum did.
    if not row.ids(Basis.FORUM_ID).isdisjoint(known[Basis.FORUM_ID]):
        return False
    return any(ids and (own := row.ids(basis)) and own.isdisjoint(ids) for basis, ids in known.items())


def _has_as_parent(row: Stored, texts: Set[str], forum_ids: Set[str]) -> bool:
    return row.parent_id in forum_ids or comparable(row.parent_text or "") in texts
