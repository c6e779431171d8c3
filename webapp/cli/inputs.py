"""The comments that a FILE argument stands for."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from redaction.errors import InputError
from redaction.files import (
    NO_HEADER,
    STREAMED_SUFFIXES,
    ChoiceError,
    Choices,
    Comment,
    Limits,
    Table,
    open_table,
    stream_comments,
)
from redaction.files.limits import MAX_HEADER_ROW
from webapp.cli.terminal import one_line

OPTIONS = {
    "sheet": "Or choose one with --sheet.",
    "header_row": "Or choose one with --header-row.",
    "column": "Use --column. If these are the wrong names, use --no-header, --header-row or --sheet.",
}

Tell = Callable[[str], object]
Sheet = Annotated[
    str | None,
    typer.Option("--sheet", metavar="NAME", help="The workbook's sheet, or the JSON file's list, with the comments."),
]
HeaderRow = Annotated[
    int | None,
    typer.Option(
        "--header-row", metavar="N", min=0, max=MAX_HEADER_ROW, help="The row that names the columns, counting from 1."
    ),
]
NoHeader = Annotated[bool, typer.Option("--no-header", help="Every row is a comment, the first one too.")]


class InputFormat(StrEnum):
    TXT = "txt"
    CSV = "csv"
    TSV = "tsv"
    XLSX = "xlsx"
    JSON = "json"
    JSONL = "jsonl"
    NDJSON = "ndjson"
    XML = "xml"


def tell_now(sentence: str) -> None:
    print(one_line(sentence), file=sys.stderr)


def open_comments(
    file: Path,
    input_format: InputFormat | None,
    column: str | None,
    sheet: str | None = None,
    header_row: int | None = None,
    no_header: bool = False,
    tell: Tell = tell_now,
) -> tuple[Iterator[Comment], int | None]:
    """The comments, and how many there are if that can be known beforehand. Says how the file is read."""
    choices = choices_of(column, sheet, header_row, no_header)
    suffix = f".{input_format}" if input_format else file.suffix.lower() or None
    # The other formats are held in memory, in whole or in part.
    limits = None if suffix in (None, *STREAMED_SUFFIXES) else Limits(max_rows=None)
    if file == Path("-"):
        if sys.stdin is None:
            raise InputError("Standard input is closed.")
        if sys.stdin.isatty():
            print("Type one comment a line, then press Ctrl-D.", file=sys.stderr)
        return _stream(sys.stdin.fileno(), "Standard input", suffix, limits, choices, tell), None
    if file.is_fifo() or file.is_char_device():
        return _read_once(file, suffix, limits, choices, tell), None
    with _naming_the_option():
        table = open_table(file, name=str(file), suffix=suffix, limits=limits, choices=choices)
        comments = table.comments()
    for sentence in table.account():
        tell(sentence)
    return comments, table.row_count


def choices_of(column: str | None, sheet: str | None, header_row: int | None, no_header: bool) -> Choices:
    if no_header and header_row:
        raise typer.BadParameter("Give either --header-row or --no-header.")
    return Choices(sheet, NO_HEADER if no_header else header_row, column)


def open_told(file: Path, choices: Choices) -> Table:
    """A file whose comments will be gone through more than once. Says how it is read."""
    with _naming_the_option():
        table = open_table(file, name=str(file), choices=choices)
        # Refuses a missing column here, where the option can be named.
        table.comments()
    tell_of(table.name, table.account())
    return table


def tell_of(name: str, sentences: Iterable[str], tell: Tell = tell_now) -> None:
    """For a command that may read several files."""
    for sentence in sentences:
        tell(f"{name}: {sentence}")


def _read_once(
    pipe: Path, suffix: str | None, limits: Limits | None, choices: Choices, tell: Tell
) -> Iterator[Comment]:
    with pipe.open("rb") as stream:
        yield from _stream(stream.fileno(), str(pipe), suffix, limits, choices, tell)


def _stream(
    descriptor: int, name: str, suffix: str | None, limits: Limits | None, choices: Choices, tell: Tell
) -> Iterator[Comment]:
    with _naming_the_option():
        yield from stream_comments(descriptor, name=name, suffix=suffix, limits=limits, choices=choices, tell=tell)


@contextmanager
def _naming_the_option() -> Iterator[None]:
    try:
        yield
    except ChoiceError as error:
        raise InputError(f"{error} {OPTIONS[error.choice]}") from error
