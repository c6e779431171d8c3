"""An Excel workbook in which text is always text, and none of it is cut off."""

import json
from collections.abc import Iterable, Sequence
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, BinaryIO

from redaction.errors import InputError
from redaction.files.cells import Cell, cell_text

MAX_CELL_UNITS = 32_767
MAX_ROWS = 1_048_576
# Excel keeps 15 digits, so a longer id has to be text.
MAX_EXACT_NUMBER = 10**15


def write_workbook(stream: BinaryIO, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Text too long for a cell goes on in the next columns. Rows wait on disk until it is known how many it takes."""
    # Imported here because only this export needs it.
    from xlsxwriter import Workbook

    spans = [1] * len(columns)
    with TemporaryFile("w+", encoding="ascii") as waiting, TemporaryDirectory() as scratch:
        for count, row in enumerate(rows, start=1):
            if count >= MAX_ROWS:
                raise InputError(f"Excel holds at most {MAX_ROWS - 1:,} rows. Export as CSV or JSONL instead.")
            split_row = [_pieces(cell) for cell in row]
            spans = [max(span, len(pieces)) for span, pieces in zip(spans, split_row, strict=True)]
            print(json.dumps(split_row), file=waiting)
        waiting.seek(0)
        with Workbook(stream, {"constant_memory": True, "tmpdir": scratch}) as workbook:
            sheet = workbook.add_worksheet("Comments")
            sheet.freeze_panes(1, 0)
            _write_row(sheet, 0, map(_headings, columns, spans), spans)
            for number, line in enumerate(waiting, start=1):
                _write_row(sheet, number, json.loads(line), spans)


def _pieces(cell: Cell) -> list[Cell]:
    if cell is None or (isinstance(cell, int | float) and abs(cell) < MAX_EXACT_NUMBER):
        return [cell]
    return list(_split(cell_text(cell)))


def _split(text: str) -> list[str]:
    """Excel counts UTF-16 units, and can hold a lone surrogate only as its escape."""
    text = text.encode(errors="backslashreplace").decode()
    pieces, start = [], 0
    while start < len(text):
        units = text[start : start + MAX_CELL_UNITS].encode("utf-16-le")[: 2 * MAX_CELL_UNITS]
        pieces.append(units.decode("utf-16-le", errors="ignore"))
        start += len(pieces[-1])
    return pieces


def _headings(column: str, span: int) -> list[Cell]:
    return [*_split(column)[:1], *(f"{column[:100]} (part {part})" for part in range(2, span + 1))]


def _write_row(sheet: Any, number: int, row: Iterable[list[Cell]], spans: Sequence[int]) -> None:
    start = 0
    for pieces, span in zip(row, spans, strict=True):
        for position, piece in enumerate(pieces, start):
            if not isinstance(piece, str):
                sheet.write(number, position, piece)
            elif piece.startswith("<r>") and piece.endswith("</r>"):
                # XlsxWriter would take this for its own rich-text XML, and write it unescaped.
                sheet.write_rich_string(number, position, piece[0], piece[1], piece[2:])
            else:
                sheet.write_string(number, position, piece)
        start += span
