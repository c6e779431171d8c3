"""A workbook's cells as plain values, read row by row."""

from collections.abc import Iterator
from datetime import datetime, time
from functools import cached_property
from math import isfinite
from typing import Any, BinaryIO

from redaction.files.cells import Cell

FORMULA, ERROR = "f", "e"


class Sheets:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._formulas = self._load(data_only=False)
        self.titles: list[str] = [sheet.title for sheet in self._formulas.worksheets if sheet.sheet_state == "visible"]

    def rows(self, title: str) -> Iterator[list[Cell]]:
        """Each row up to its last value. A formula gives its saved result, or else its own text."""
        result_rows = None
        for number, cells in enumerate(_cells(self._formulas, title)):
            if any(cell.data_type == FORMULA for cell in cells):
                result_rows = result_rows or enumerate(_cells(self._results, title))
                results = next(row for result_number, row in result_rows if result_number == number)
                cells = [_result_or_formula(*pair) for pair in zip(results, cells, strict=True)]
            values = [_plain(cell.value) for cell in cells]
            while values and values[-1] is None:
                values.pop()
            yield values

    @cached_property
    def _results(self) -> Any:
        """openpyxl gives formulas or their results, never both, so a sheet with formulas is read twice."""
        return self._load(data_only=True)

    def _load(self, *, data_only: bool) -> Any:
        # Imported here because it takes longer than the rest of the command line's start.
        from openpyxl import load_workbook

        return load_workbook(self._stream, read_only=True, data_only=data_only, keep_links=False)


def _cells(workbook: Any, title: str) -> Iterator[Any]:
    sheet = workbook[title]
    # Many programs state a wrong size for the sheet, which would cut rows off.
    sheet.reset_dimensions()
    yield from sheet.iter_rows()


def _result_or_formula(result: Any, formula: Any) -> Any:
    """A comment that starts with "=" is saved as a formula with an error or nothing for a result."""
    is_unsaved = result.value is None and result.data_type != "str"
    return formula if is_unsaved or result.data_type == ERROR else result


def _plain(value: Any) -> Cell:
    if isinstance(value, str):
        from openpyxl.utils.escape import unescape

        return unescape(value)
    if value is None or isinstance(value, bool | int) or (isinstance(value, float) and isfinite(value)):
        return value
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    # An array formula is an object that holds its text.
    return str(getattr(value, "text", value))
