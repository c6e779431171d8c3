"""A batch as a table: the uploaded columns as they came, then ours."""

from collections.abc import Callable
from itertools import count
from pathlib import PurePath
from typing import BinaryIO, Literal

from django.db.models import QuerySet
from django.utils.text import slugify

from redaction.files import Cell, write_table
from webapp.batches.models import Batch, Comment

Format = Literal["csv", "xlsx", "jsonl"]

CONTENT_TYPES: dict[Format, str] = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "jsonl": "application/jsonl",
}

FIELDS: dict[str, Callable[[Comment], Cell]] = {
    "status": lambda comment: comment.outcome,
    "score": lambda comment: comment.findings.get("score"),
    "categories": lambda comment: ", ".join(sorted({span["category"] for span in comment.findings.get("spans", [])})),
    "reason": lambda comment: comment.findings.get("reason"),
    "notes": lambda comment: ", ".join(comment.findings.get("notes", [])),
    "rewrite": lambda comment: comment.findings.get("rewrite"),
    "decision": lambda comment: comment.decision or None,
    "final_text": lambda comment: comment.final_text,
    "decided_by": lambda comment: comment.decided_by.username if comment.decided_by else None,
    "decided_at": lambda comment: comment.decided_at.isoformat(timespec="seconds") if comment.decided_at else None,
}
NESTED_FIELDS: dict[str, Callable[[Comment], Cell]] = {
    "spans": lambda comment: comment.findings.get("spans", []),
    "candidates": lambda comment: comment.findings.get("candidates", []),
}


def write_export(stream: BinaryIO, batch: Batch, comments: QuerySet[Comment], file_format: Format) -> None:
    fields = FIELDS | NESTED_FIELDS if file_format == "jsonl" else FIELDS
    prefix = _free_prefix(batch.columns)
    rows = (
        {batch.text_column: comment.text, **comment.cells}
        | {prefix + name: read(comment) for name, read in fields.items()}
        for comment in comments.select_related("decided_by").iterator(chunk_size=500)
    )
    write_table(stream, file_format, [*batch.columns, *(prefix + name for name in fields)], rows)


def export_name(batch: Batch, file_format: Format) -> str:
    stem = slugify(PurePath(batch.file_name).stem, allow_unicode=True)[:80] or f"batch-{batch.pk}"
    return f"{stem}-rephrain.{file_format}"


def _free_prefix(columns: list[str]) -> str:
    """An export that is uploaded again already has `rephrain_` columns, so the new ones get `rephrain2_`."""
    prefixes = ("rephrain_" if number == 1 else f"rephrain{number}_" for number in count(1))
    return next(prefix for prefix in prefixes if not any(name.lower().startswith(prefix) for name in columns))
