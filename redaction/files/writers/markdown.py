"""A GitHub-flavoured Markdown table in which text is never read as markup."""

import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from redaction.files.cells import Cell, cell_text

_MARKUP = re.compile(r"[\\`*_\[\]<>&~$]")
_BLOCK_START = re.compile(r"^\d*(?=[.)] )|^(?=[#+=-])")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def write_markdown(
    stream: BinaryIO, columns: Sequence[str], rows: Iterable[Sequence[Cell]], *, notes: Sequence[str] = ()
) -> None:
    """`notes` follow the table as a list."""

    def write(line: str) -> None:
        stream.write(f"{line}\n".encode(errors="backslashreplace"))

    write(_row(columns))
    write("|" + "---|" * len(columns))
    for row in rows:
        write(_row(row))
    if notes:
        write("")
    for note in notes:
        write("- " + _BLOCK_START.sub(r"\g<0>\\", _escaped(note.strip())))


def _row(cells: Sequence[Cell]) -> str:
    return "| " + " | ".join(_escaped(cell_text(cell)).replace("|", r"\|") for cell in cells) + " |"


def _escaped(text: str) -> str:
    return "<br>".join(_CONTROL.sub(" ", _MARKUP.sub(r"\\\g<0>", line)) for line in text.splitlines())
