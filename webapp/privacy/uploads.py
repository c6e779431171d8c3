"""Uploaded files that still wait for their column to be chosen, or are being read."""

from collections.abc import Iterator, Mapping, Set

from redaction.errors import InputError
from redaction.files import Cell
from webapp.batches.drafts import every_row
from webapp.batches.models import Batch
from webapp.privacy.cells import mention_in, values_in
from webapp.privacy.subjects import Subject, comparable


def uploads_holding(subject: Subject, texts: Set[str]) -> list[Batch]:
    waiting = Batch.objects.exclude(upload="").order_by("pk")
    return [batch for batch in waiting if any(_holds(row, batch.text_column, subject, texts) for row in _rows(batch))]


def _rows(batch: Batch) -> Iterator[Mapping[str, Cell]]:
    try:
        yield from every_row(batch)
    except InputError:
        # The file has just been imported, or is on another machine. The database has its first rows.
        yield from (dict(zip(batch.columns, row, strict=True)) for row in batch.preview)


def _holds(row: Mapping[str, Cell], text_column: str, subject: Subject, texts: Set[str]) -> bool:
    """While no column is known to hold the comments, any may."""
    values = values_in(row)
    return any(subject.names(mention_in(values, of_parent=of_parent)) for of_parent in (False, True)) or any(
        comparable(value.text) in texts if text_column in ("", value.column) else value.quotes(texts)
        for value in values
    )
