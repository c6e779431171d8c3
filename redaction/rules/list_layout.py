"""How a list of words is laid out. It is one rule a line, unless the file shows that it has columns."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from redaction.files.readers.delimited import DELIMITERS, EXCEL_DELIMITER_LINE
from redaction.files.readers.quoting import Dialect, split_rows

WORD, REPLACEMENT, CASE_SENSITIVE = COLUMNS = ("word", "replacement", "case_sensitive")
TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}
_SHEET_SUFFIXES = (".csv", ".tsv")
_ROWS_ABOVE_A_HEADER = 5
_REMARKS = ("# ", "```")
_NAMES = {
    WORD: re.compile(r"(?:\w+_|watched|key|bad|swear)?(?:word|term|phrase)s?|patterns?|rules?|text|lemma"),
    REPLACEMENT: re.compile(r"replacements?|replaced?(?:_?with|_?by)?|substitutes?"),
    CASE_SENSITIVE: re.compile(r"case_?sensitive|match_?case"),
}
_OTHER_NAMES = re.compile(r"categor(?:y|ies)|severity|type|level|notes?|comments?|reason|action|language|id")
_PUNCTUATION = re.compile(r",\s|\d,\d{3}\b")


class Layout(StrEnum):
    LINES = "lines"
    COLUMNS = "columns"


class Row(NamedTuple):
    number: int
    cells: list[str]
    """Up to the last that isn't empty."""
    text: str
    has_delimiter: bool = False
    """After a word, even if only empty cells follow."""


@dataclass(frozen=True)
class Reading:
    layout: Layout
    rows: list[Row]
    remarks: list[Row]
    header: Row | None = None
    titles: Sequence[Row] = ()

    @property
    def columns(self) -> list[str]:
        """What each cell of a row holds: one of `COLUMNS`, or nothing that a rule has."""
        return _meanings(self.header) if self.header else list(COLUMNS)


def lay_out(lines: list[str], suffix: str, layout: Layout | None = None) -> Reading:
    """`layout` is the user's choice. Without one, a .csv has columns if they fit, and other files must show them."""
    plain = _reading(
        Layout.LINES, (Row(number, [line.strip()], line.strip()) for number, line in enumerate(lines, start=1))
    )
    if layout is Layout.LINES:
        return plain
    if declared := EXCEL_DELIMITER_LINE.fullmatch(lines[0]):
        table = _split(["\n", *lines[1:]], declared[1])
        return _under_header(table, is_sheet=True) or table
    is_sheet = suffix in _SHEET_SUFFIXES or layout is Layout.COLUMNS
    tables = {delimiter: _split(lines, delimiter) for delimiter in DELIMITERS}
    headed = filter(None, (_under_header(table, is_sheet) for table in tables.values()))
    if widest := max(headed, key=lambda table: len(table.columns), default=None):
        return widest if len(widest.columns) > 1 else replace(widest, rows=list(map(_unsplit, widest.rows)))
    likeliest = max(tables.values(), key=lambda table: sum(row.has_delimiter for row in table.rows))
    if is_sheet and all(map(_fits_the_columns, likeliest.rows)):
        return likeliest
    for delimiter in sorted(tables, key=lambda delimiter: -sum(map(_is_split, tables[delimiter].rows))):
        if layout is Layout.COLUMNS or _is_discourses(tables[delimiter].rows, delimiter, is_sheet):
            return tables[delimiter]
    # A spreadsheet quotes and pads even a list of one column.
    return replace(tables[","], layout=Layout.LINES, rows=list(map(_unsplit, tables[","].rows))) if is_sheet else plain


def guessed_rows(reading: Reading, suffix: str) -> list[Row]:
    """Those that the other layout would read differently, where neither a header nor the row itself tells."""
    if reading.header:
        return []
    if reading.layout is Layout.COLUMNS:
        return [row for row in reading.rows if _is_split(row) and not states_its_case(row)]
    unquoted = (row for row in reading.rows if suffix not in _SHEET_SUFFIXES or not row.text.startswith('"'))
    return [row for row in unquoted if any(delimiter in row.cells[0][1:] for delimiter in DELIMITERS)]


def states_its_case(row: Row) -> bool:
    return len(row.cells) > 2 and row.cells[2].lower() in ("true", "false")


def _reading(layout: Layout, rows: Iterable[Row]) -> Reading:
    reading = Reading(layout, [], [])
    for row in rows:
        if any(row.cells):
            is_remark = row.cells[0].startswith(_REMARKS) and (not _is_split(row) or ", " in row.text)
            (reading.remarks if is_remark else reading.rows).append(row)
    return reading


def _split(lines: list[str], delimiter: str) -> Reading:
    rows, number = [], 1
    for row in split_rows(lines, Dialect(delimiter, space_after_delimiter=True)):
        cells = [cell.strip() for cell in row.cells]
        has_delimiter = len(cells) > 1 and bool(cells[0])
        while cells and not cells[-1]:
            cells.pop()
        rows.append(Row(number, cells, "".join(row.lines).strip(), has_delimiter))
        number += len(row.lines)
    return _reading(Layout.COLUMNS, rows)


def _is_split(row: Row) -> bool:
    return len(row.cells) > 1


def _unsplit(row: Row) -> Row:
    """In a list of one column, a comma is the rule's own."""
    return row._replace(cells=[row.text.rstrip(",")]) if _is_split(row) else row


def _is_discourses(rows: Sequence[Row], delimiter: str, is_sheet: bool) -> bool:
    """Discourse writes no header."""
    split = list(filter(_is_split, rows))
    if any(map(states_its_case, split)):
        return True
    if delimiter == "\t":
        return bool(split)
    # If rows that don't fit are the rule, it is some other table, and will be refused for want of a header.
    has_prose = any(_PUNCTUATION.search(row.text) and '"' not in row.text for row in split)
    return is_sheet and not all(map(_fits_the_columns, split)) and not has_prose and 2 * len(split) > len(rows) > 1


def _fits_the_columns(row: Row) -> bool:
    return len(row.cells) < 3 or row.cells[2].lower() in TRUTH


def _under_header(table: Reading, is_sheet: bool) -> Reading | None:
    for index, row in enumerate(table.rows[:_ROWS_ABOVE_A_HEADER]):
        above, below = table.rows[:index], table.rows[index + 1 :]
        starts_a_block = not above or above[-1].number < row.number - 1
        if _is_header(row, below, starts_a_block, is_sheet):
            return Reading(Layout.COLUMNS, below, table.remarks, row, above)
    return None


def _is_header(row: Row, below: Sequence[Row], starts_a_block: bool, is_sheet: bool) -> bool:
    """A plain list may block "word", or "word, mate"."""
    meanings = _meanings(row)
    if len(meanings) == 1:
        return meanings == [WORD] and starts_a_block and is_sheet and bool(below)
    if states_its_case(row):
        return False
    names_others = any(_OTHER_NAMES.fullmatch(_plain(cell)) for cell in row.cells)
    if WORD in meanings and (names_others or REPLACEMENT in meanings or CASE_SENSITIVE in meanings):
        return True
    is_prose = not is_sheet and _PUNCTUATION.search(row.text)
    heads_a_table = starts_a_block and not is_prose and 2 * sum(map(_is_split, below)) > len(below)
    return heads_a_table and (names_others or any(meanings))


def _meanings(header: Row) -> list[str]:
    return [next((key for key, name in _NAMES.items() if name.fullmatch(_plain(cell))), "") for cell in header.cells]


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")
