"""A quick pass over a workbook's XML. openpyxl builds a whole row before it gives any, so limits are checked here."""

from typing import IO, NamedTuple
from xml.parsers import expat
from zipfile import ZipFile

from redaction.errors import InputError
from redaction.files.limits import MAX_CELL_BYTES, MAX_SHEET_ROWS, check_cell_bytes, check_columns

SHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
ROW, CELL, SHARED_TEXT, LINK = (f"{SHEET} {name}" for name in ("row", "c", "si", "hyperlink"))
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships id"


class Link(NamedTuple):
    cells: str
    relation: str
    fragment: str


def scan_parts(archive: ZipFile, file_name: str) -> dict[str, list[Link]]:
    """Refuse a workbook that is past a limit, and give the links in each part of any other."""
    links = {}
    for part in archive.infolist():
        with archive.open(part) as stream:
            links[part.filename] = _Scan(file_name).run(stream)
    return links


class _Scan:
    def __init__(self, file_name: str) -> None:
        # Imported here because it takes longer than the rest of the command line's start.
        from openpyxl.utils import column_index_from_string

        self._column_number = column_index_from_string
        self._file_name = file_name
        self._links: list[Link] = []
        self._cells_in_row: int | None = None
        self._cell_start: int | None = None
        self._parser = expat.ParserCreate(namespace_separator=" ")
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.EntityDeclHandler = self._refuse_entity

    def run(self, stream: IO[bytes]) -> list[Link]:
        size = 0
        try:
            while block := stream.read(MAX_CELL_BYTES):
                self._parser.Parse(block)
                self._check_cell(size := size + len(block))
        except expat.ExpatError:
            # A picture, or a damaged part, which openpyxl refuses if it needs it.
            return []
        return self._links

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name == CELL and self._cells_in_row is not None:
            self._cells_in_row += 1
            letters = attributes.get("r", "").rstrip("0123456789") or "A"
            check_columns(max(self._cells_in_row, self._column_number(letters)), self._file_name)
        if name in (CELL, SHARED_TEXT) and self._cell_start is None:
            self._cell_start = self._parser.CurrentByteIndex
        elif name == ROW:
            self._cells_in_row = 0
            if float(attributes.get("r", 1)) > MAX_SHEET_ROWS:
                raise InputError(f"{self._file_name} goes past Excel's limit of {MAX_SHEET_ROWS:,} rows.")
        elif name == LINK and RELATION in attributes and "ref" in attributes:
            fragment = f"#{attributes['location']}" if "location" in attributes else ""
            self._links.append(Link(attributes["ref"], attributes[RELATION], fragment))

    def _end(self, name: str) -> None:
        if name in (CELL, SHARED_TEXT):
            self._check_cell(self._parser.CurrentByteIndex)
            self._cell_start = None

    def _check_cell(self, position: int) -> None:
        if self._cell_start is not None:
            check_cell_bytes(position - self._cell_start, self._file_name)

    def _refuse_entity(self, *_: object) -> None:
        raise ValueError("no spreadsheet declares entities, which can unpack to any size")
