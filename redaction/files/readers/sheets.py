"""A workbook's cells as plain values, read row by row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import islice
from math import isfinite
from typing import Any, BinaryIO
from zipfile import ZipFile

from redaction.files.cells import Cell, CellStyle
from redaction.files.limits import MAX_COLUMNS, MAX_SHEET_ROWS
from redaction.files.readers.workbook_parts import Link

FORMULA, ERROR = "f", "e"
LINK_FORMULA = re.compile(r'=\s*HYPERLINK\(\s*"([^"]+)"\s*[,;)]', re.IGNORECASE)
# Any other kind of link can open a file or a program on the machine of whoever follows it.
WEB_LINK = re.compile(r"(?:https?://|mailto:)[^\x00-\x1f]+")


@dataclass(frozen=True)
class SheetRow:
    values: list[Cell]
    styles: dict[int, CellStyle]
    """By the index of the value."""


class Sheets:
    def __init__(self, stream: BinaryIO, links: dict[str, list[Link]]) -> None:
        self._stream = stream
        self._links = links
        self._formulas = self._load(data_only=False)
        self.titles: list[str] = [sheet.title for sheet in self._formulas.worksheets]
        self.hidden: set[str] = {sheet.title for sheet in self._formulas.worksheets if sheet.sheet_state != "visible"}

    def rows(self, title: str) -> Iterator[SheetRow]:
        """Each row up to its last value. A formula gives its saved result, or else its own text."""
        result_rows, links = None, self._link_targets(title)
        for number, written in enumerate(_cells(self._formulas, title), start=1):
            cells = written
            if any(cell.data_type == FORMULA for cell in cells):
                result_rows = result_rows or enumerate(_cells(self._results, title), start=1)
                results = next(row for result_number, row in result_rows if result_number == number)
                cells = [_result_or_formula(*pair) for pair in zip(results, cells, strict=True)]
            values = [_plain(cell.value) for cell in cells]
            while values and values[-1] is None:
                values.pop()
            styles = {
                index: style
                for index, value in enumerate(values)
                if value is not None
                and (style := _date(cells[index]) | _link(written[index], links.get((number, index + 1), "")))
            }
            yield SheetRow(values, styles)

    def _link_targets(self, title: str) -> dict[tuple[int, int], str]:
        """By row and column. openpyxl gives links only when it holds the whole sheet in memory."""
        from openpyxl.packaging.relationship import get_dependents, get_rels_path

        part = self._formulas[title]._worksheet_path
        relations = get_rels_path(part)  # type: ignore[no-untyped-call]
        with ZipFile(self._stream) as archive:
            if not self._links.get(part) or relations not in archive.namelist():
                return {}
            targets = {relation.id: relation.Target for relation in get_dependents(archive, relations)}
        cells = (
            (place, targets[link.relation] + link.fragment)
            for link in self._links[part]
            if link.relation in targets
            for place in _places(link.cells)
        )
        return dict(islice(cells, MAX_SHEET_ROWS))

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


def _places(cells: str) -> Iterator[tuple[int, int]]:
    """The row and column of each cell in a range such as "A2:A9"."""
    from openpyxl.utils import range_boundaries

    left, top, right, bottom = (edge or 1 for edge in range_boundaries(cells))
    for row in range(top, min(bottom, MAX_SHEET_ROWS) + 1) if left <= min(right, MAX_COLUMNS) else ():
        yield from ((row, column) for column in range(left, min(right, MAX_COLUMNS) + 1))


def _date(cell: Any) -> CellStyle:
    if not isinstance(cell.value, date | time | timedelta):
        return {}
    from openpyxl.styles.numbers import is_date_format
    from openpyxl.utils.datetime import to_excel

    number_format = cell.number_format if is_date_format(cell.number_format) else "yyyy-mm-dd hh:mm:ss"
    serial = to_excel(cell.value)  # type: ignore[no-untyped-call]
    return {"serial": serial, "number_format": number_format}


def _link(cell: Any, target: str) -> CellStyle:
    if cell.data_type == FORMULA and (found := LINK_FORMULA.match(str(cell.value))):
        target = found[1]
    return {"link": target} if target and WEB_LINK.fullmatch(target) else {}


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
