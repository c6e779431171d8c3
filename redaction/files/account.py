"""Saying how a file was read, so that no guess is silent."""

from collections.abc import Sequence, Set

from redaction.files.columns import find_column, find_text_column, list_names, text_columns
from redaction.files.reading import NO_HEADER, Choices, Reading


def account(columns: Sequence[str], empty: Set[str], choices: Choices, reading: Reading) -> list[str]:
    """Sentences on where the comments were found, and then on what was left out."""
    column = find_text_column(columns, empty) if choices.column is None else find_column(columns, choices.column)
    parts = []
    if len(reading.sheets) > 1:
        parts.append(f"the rows of {reading.sheet!r}")
    if reading.header_row is not None:
        parts.append("no header row" if reading.header_row == NO_HEADER else f"the header in row {reading.header_row}")
    if column is not None and len(columns) > 1:
        parts.append(f"the comments in the column {column!r}")
    sentences = [f"Reading the file with {', '.join(parts)}."] if parts else []
    if column in empty:
        sentences.append(f"The column {column!r} is empty.")
    others = [other for other in text_columns(columns) if other != column and other not in empty]
    if others and choices.column is None:
        sentences.append(f"Not checked, though named like comments: {list_names(others)}.")
    return [*sentences, *omissions(reading)]


def omissions(reading: Reading) -> list[str]:
    return [f"Left out: {part}." for part in reading.left_out]


def parents_doubt(reading: Reading) -> str:
    return f"has replies, and what they answer could be a comment too, in {list_names(reading.parent_texts)}"
