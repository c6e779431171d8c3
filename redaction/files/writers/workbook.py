"""An Excel workbook in which text is always text, and none of it is cut off."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, repeat
from string import punctuation
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, BinaryIO
from urllib.parse import quote

from redaction.errors import InputError
from redaction.files.cells import Cell, CellStyle, Styled, cell_text, unstyled
from redaction.files.limits import MAX_SHEET_ROWS

MAX_CELL_UNITS = 32_767
MAX_LINKS = 65_530
MAX_LINK_CHARS = 2_079
DATE_WIDTH = 20
# Excel keeps 15 digits, so a longer id has to be text.
MAX_EXACT_NUMBER = 10**15


def write_workbook(stream: BinaryIO, columns: Sequence[str], rows: Iterable[Sequence["Cell | Styled"]]) -> None:
    """Text too long for a cell goes on in the next columns. Rows wait on disk until it is known how many it takes."""
    # Imported here because only this export needs it.
    from xlsxwriter import Workbook

    spans = [1] * len(columns)
    with TemporaryFile("w+", encoding="ascii") as waiting, TemporaryDirectory() as scratch:
        for count, row in enumerate(rows, start=1):
            if count >= MAX_SHEET_ROWS:
                raise InputError(f"Excel holds at most {MAX_SHEET_ROWS - 1:,} rows. Export as CSV or JSONL instead.")
            split_row = [_pieces(unstyled(cell)) for cell in row]
            spans = [max(span, len(pieces)) for span, pieces in zip(spans, split_row, strict=True)]
            styles = [cell.style if isinstance(cell, Styled) else {} for cell in row]
            print(json.dumps([split_row, styles]), file=waiting)
        waiting.seek(0)
        with Workbook(stream, {"constant_memory": True, "tmpdir": scratch}) as workbook:
            sheet = _Sheet(workbook, spans)
            sheet.write_row(0, map(_headings, columns, spans), repeat({}))
            for number, line in enumerate(waiting, start=1):
                sheet.write_row(number, *json.loads(line))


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


class _Sheet:
    def __init__(self, workbook: Any, spans: Sequence[int]) -> None:
        self._sheet = workbook.add_worksheet("Comments")
        self._sheet.freeze_panes(1, 0)
        self._starts = [0, *accumulate(spans)]
        self._links = 0
        self._add_format = cache(lambda **properties: workbook.add_format(properties))

    def write_row(self, number: int, row: Iterable[list[Cell]], styles: Iterable[CellStyle]) -> None:
        for start, pieces, style in zip(self._starts, row, styles, strict=False):
            for position, piece in enumerate(pieces, start):
                self._write(number, position, style.get("serial", piece), self._dress(number, position, style))

    def _dress(self, number: int, position: int, style: CellStyle) -> Any:
        """Gives the cell its link and its room, and returns its format."""
        properties: dict[str, Any] = {}
        if "link" in style and self._links < MAX_LINKS and len(quote(style["link"], punctuation)) <= MAX_LINK_CHARS:
            self._links += 1
            self._sheet.write_url(number, position, style["link"])
            properties |= {"font_color": "blue", "underline": 1}
        if "number_format" in style:
            from openpyxl.styles.numbers import BUILTIN_FORMATS_REVERSE

            # A built-in format follows the reader's country only if it is given by number.
            properties["num_format"] = BUILTIN_FORMATS_REVERSE.get(style["number_format"], style["number_format"])
            # A date that doesn't fit its column shows as "####".
            self._sheet.set_column(position, position, DATE_WIDTH)
        return self._add_format(**properties) if properties else None

    def _write(self, number: int, position: int, piece: Cell, cell_format: Any) -> None:
        if not isinstance(piece, str):
            self._sheet.write(number, position, piece, cell_format)
        elif piece.startswith("<r>") and piece.endswith("</r>"):
            # XlsxWriter would take this for its own rich-text XML, and write it unescaped.
            self._sheet.write_rich_string(number, position, piece[0], piece[1], piece[2:])
        else:
            self._sheet.write_string(number, position, piece, cell_format)
