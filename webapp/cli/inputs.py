"""The comments that a FILE argument stands for."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from redaction.errors import InputError
from redaction.files import LINE_BASED_SUFFIXES, Comment, Limits, open_table, stream_comments


class InputFormat(StrEnum):
    TXT = "txt"
    CSV = "csv"
    TSV = "tsv"
    XLSX = "xlsx"
    JSON = "json"
    JSONL = "jsonl"


def open_comments(
    file: Path, input_format: InputFormat | None, column: str | None
) -> tuple[Iterator[Comment], int | None]:
    """The comments, and how many there are if that can be known beforehand."""
    suffix = f".{input_format}" if input_format else file.suffix.lower() or None
    # The other formats are held in memory, in whole or in part.
    limits = None if suffix in (None, *LINE_BASED_SUFFIXES) else Limits(max_rows=None)
    if file == Path("-"):
        if sys.stdin is None:
            raise InputError("Standard input is closed.")
        if sys.stdin.isatty():
            print("Type one comment a line, then press Ctrl-D.", file=sys.stderr)
        name = "Standard input"
        return stream_comments(sys.stdin.fileno(), name=name, suffix=suffix, column=column, limits=limits), None
    if file.is_fifo() or file.is_char_device():
        return _read_once(file, suffix, column, limits), None
    table = open_table(file, name=str(file), suffix=suffix, limits=limits)
    return table.comments(column), table.row_count


def _read_once(pipe: Path, suffix: str | None, column: str | None, limits: Limits | None) -> Iterator[Comment]:
    with pipe.open("rb") as stream:
        yield from stream_comments(stream.fileno(), name=str(pipe), suffix=suffix, column=column, limits=limits)
