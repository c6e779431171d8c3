""".csv and .tsv: a header, then one comment a row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from redaction.files.cells import Cell
from redaction.files.columns import find_text_column, unique_names
from redaction.files.comments import BrokenRecord, Record
from redaction.files.limits import check_columns
from redaction.files.readers.header import HEAD_ROWS, check_header, find_header, width
from redaction.files.readers.quoting import Dialect, SplitRow, split_rows
from redaction.files.readers.source import Source

DELIMITERS = ",;\t|"
# With one column, commas are the comments' own. No file is split on this character.
NO_DELIMITER = "\uffff"
EXCEL_DELIMITER_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\s]*', re.IGNORECASE)


@dataclass(frozen=True)
class _Layout:
    dialect: Dialect
    header: list[str]
    header_lines: int
    rows_as_wide: int
    head: list[list[str]]
    header_index: int

    @property
    def likelihood(self) -> tuple[bool, bool, int, int]:
        return bool(find_text_column(self.header)), len(self.header) > 1, self.rows_as_wide, len(self.header)


def read_delimited(source: Source) -> Iterator[Record]:
    lines = source.lines()
    head = list(islice(lines, HEAD_ROWS))
    delimiters = "\t" + DELIMITERS if source.suffix == ".tsv" else DELIMITERS
    if declared := EXCEL_DELIMITER_LINE.fullmatch(head[0]):
        delimiters, head[0] = declared[1], "\n"
    layouts = [layout for delimiter in delimiters if (layout := _layout(head, delimiter))]
    if not layouts:
        return
    layout = max(layouts, key=lambda layout: layout.likelihood)
    check_header(layout.head, layout.header_index, source.name)
    check_columns(len(layout.header), source.name)
    columns = unique_names(layout.header)
    line_number = layout.header_lines + 1
    for row in split_rows(chain(head[layout.header_lines :], lines), layout.dialect):
        repeats_header = len(columns) > 1 and row.cells == layout.header
        if width(row.cells) and not repeats_header:
            yield _record(f"line {line_number}", row, columns, layout.dialect.delimiter)
        line_number += len(row.lines)


def _layout(head: list[str], delimiter: str) -> _Layout | None:
    """How the file would be read with this delimiter."""
    rows = list(split_rows(head, Dialect(delimiter)))
    cells = [row.cells for row in rows]
    index = find_header(cells)
    if index is None:
        return None
    header = rows[index].cells
    if len(header) == 1:
        dialect = Dialect(NO_DELIMITER)
    else:
        dialect = Dialect(delimiter, space_after_delimiter=all(name.startswith(" ") for name in header[1:]))
        header = next(split_rows(rows[index].lines, dialect)).cells
    header_lines = sum(len(row.lines) for row in rows[: index + 1])
    rows_as_wide = sum(len(row) == len(header) for row in cells[index:])
    return _Layout(dialect, header, header_lines, rows_as_wide, cells, index)


def _record(place: str, row: SplitRow, columns: list[str], delimiter: str) -> Record:
    cells = row.cells
    if width(cells) > len(columns):
        cells = _rejoin_comment(cells[: width(cells)], columns, delimiter)
    named: dict[str, Cell] = dict(zip(columns, cells, strict=False))
    if width(cells) > len(columns):
        fault = f"has {width(cells)} cells where the header has {len(columns)}"
        return BrokenRecord(place, named, "".join(row.lines).rstrip("\r\n"), fault)
    return Record(place, named)


def _rejoin_comment(cells: list[str], columns: list[str], delimiter: str) -> list[str]:
    """Mend a comment that was split at its own commas. In prose a space follows each, which a new cell lacks."""
    text_column = find_text_column(columns)
    if text_column is None:
        return cells
    start = columns.index(text_column)
    end = start + len(cells) - len(columns) + 1
    if delimiter != NO_DELIMITER and not all(piece.startswith(" ") for piece in cells[start + 1 : end]):
        return cells
    return [*cells[:start], delimiter.join(cells[start:end]), *cells[end:]]
