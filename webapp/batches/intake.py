"""Turning pasted text and uploaded files into batches."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from redaction import files
from redaction.errors import InputError
from redaction.results import Reason, Result
from webapp.accounts.models import User
from webapp.batches import lifecycle
from webapp.batches.comparison import DEFAULT_SYSTEM
from webapp.batches.models import Batch, Comment, Outcome, State, findings_of
from webapp.core.uploads import upload_limits

PASTED_COLUMN = "text"
PREVIEW_ROWS = 5
PREVIEW_CHARS = 200
# Each insert is a transaction of its own, so a long import never holds SQLite's write lock for long.
ROWS_AN_INSERT = 500


class BatchDeletedError(InputError):
    """The batch was deleted while its file was being read."""


def create_from_texts(user: User, texts: Iterable[str], systems: Sequence[str] = (DEFAULT_SYSTEM,)) -> Batch:
    batch = Batch.objects.create(
        created_by=user,
        state=State.IMPORTING,
        columns=[PASTED_COLUMN],
        text_column=PASTED_COLUMN,
        systems=list(systems),
    )
    try:
        _store(batch, (files.Comment(text, row={}) for text in texts))
    except Exception:
        lifecycle.delete(batch)
        raise
    lifecycle.start(batch)
    return batch


def create_from_file(user: User, file: "UploadedFile[bytes]", systems: Sequence[str] = (DEFAULT_SYSTEM,)) -> Batch:
    """A draft that waits for its column to be chosen or, if the file has only one, a running batch."""
    batch = Batch.objects.create(
        created_by=user, state=State.DRAFT, file_name=file.name or "", upload=file, systems=list(systems)
    )
    try:
        _describe(batch, _open(batch))
        if len(batch.columns) == 1:
            import_column(batch, batch.columns[0])
    except Exception:
        lifecycle.delete(batch)
        raise
    return batch


def import_column(batch: Batch, column: str) -> None:
    """Stores the draft's rows and starts the work. After any failure it is a draft again."""
    stored = Batch.objects.filter(pk=batch.pk)
    if not stored.filter(state=State.DRAFT).update(state=State.IMPORTING, text_column=column):
        return  # The form was sent twice, and the first is doing it.
    batch.text_column = column
    try:
        _store(batch, _open(batch).comments(column))
        lifecycle.start(batch)
    except Exception as error:
        # A deletion shows as a missing file, a broken foreign key or a missing row, depending on its moment.
        if not stored.exists():
            raise BatchDeletedError(f"{batch.file_name} was deleted while it was being read.") from error
        Comment.objects.filter(batch=batch, batch__state=State.IMPORTING).delete()
        stored.filter(state=State.IMPORTING).update(state=State.DRAFT)
        raise
    batch.upload.delete(save=False)
    stored.update(upload="", preview=[])


def complete(batch: Batch, rows: Iterable[files.Comment]) -> None:
    """Stores whichever rows an importing batch lacks, and starts it. Several callers may do so at once."""
    for group in _groups(batch, rows):
        Comment.objects.bulk_create(group, ignore_conflicts=True)
    with transaction.atomic():
        if Batch.objects.select_for_update().filter(pk=batch.pk, state=State.IMPORTING).first():
            lifecycle.start(batch)
    batch.refresh_from_db()


def _open(batch: Batch) -> files.Table:
    if not batch.upload or not Path(batch.upload.path).exists():
        # A backup holds the draft, but not its file.
        raise InputError(f"{batch.file_name} is no longer on the server. Upload it again.")
    return files.open_table(Path(batch.upload.path), name=batch.file_name, limits=upload_limits())


def _describe(batch: Batch, table: files.Table) -> None:
    batch.columns, batch.text_column, batch.total = table.columns, table.text_column or "", table.row_count
    batch.preview = [
        [files.cell_text(row[name])[:PREVIEW_CHARS] for name in table.columns]
        for row in islice(table.rows(), PREVIEW_ROWS)
    ]
    batch.save()


def _store(batch: Batch, rows: Iterable[files.Comment]) -> None:
    has_text = False
    for group in _groups(batch, rows):
        Comment.objects.bulk_create(group)
        has_text = has_text or any(comment.text.strip() for comment in group)
    if not has_text:
        raise InputError(f"The column “{batch.text_column}” of {batch.file_name} is empty in every row.")


def _groups(batch: Batch, rows: Iterable[files.Comment]) -> Iterator[list[Comment]]:
    comments = (_comment(batch, position, row) for position, row in enumerate(rows, start=1))
    while group := list(islice(comments, ROWS_AN_INSERT)):
        yield group


def _comment(batch: Batch, position: int, row: files.Comment) -> Comment:
    cells = {name: cell for name, cell in row.row.items() if (name, cell) != (batch.text_column, row.text)}
    comment = Comment(batch_id=batch.pk, position=position, text=row.text, cells=cells)
    if row.problem:
        comment.outcome, comment.problem = Outcome.NEEDS_HUMAN, row.problem
        comment.findings = findings_of(Result.unchecked(row.text, Reason.FAILED))
    return comment
