"""CSV that a spreadsheet opens safely."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import BinaryIO

from redaction.files.cells import Cell, cell_text

FORMULA_START = re.compile(r"[\t\r]|[\s\x00]*[=+\-@＝＋－＠]")
SIGNED_NUMBER = re.compile(r"[+-]\d+(?:[.,]\d+)?(?:e[+-]?\d+)?", re.IGNORECASE)


def write_csv(stream: BinaryIO, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    # Excel needs the byte-order mark to see UTF-8, which can hold a lone surrogate only as its escape.
    text = codecs.getwriter("utf-8-sig")(stream, "backslashreplace")
    # Quoting every cell keeps it whole where a spreadsheet splits on semicolons too.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in chain([columns], rows):
        writer.writerow(_defused(cell_text(cell)) for cell in row)


def undefused(text: str) -> str:
    """A cell of such a file as it was before it was written."""
    return text[1:] if text[:1] == "'" and FORMULA_START.match(text, 1) else text


def _defused(text: str) -> str:
    """An apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{text}" if FORMULA_START.match(text) and not SIGNED_NUMBER.fullmatch(text) else text
