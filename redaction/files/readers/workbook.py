""".xlsx: the sheet that holds the comments."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice, zip_longest
from typing import BinaryIO
from zipfile import ZipFile

from redaction.errors import InputError
from redaction.files.cells import cell_text, is_blank
from redaction.files.columns import find_text_column, list_names, unique_names
from redaction.files.comments import Record
from redaction.files.readers.header import HEAD_ROWS, check_header, find_header, width
from redaction.files.readers.sheets import Sheets
from redaction.files.readers.source import Source

# openpyxl warns of styles and extensions that it would lose on saving, which a reader never does.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read_workbook(source: Source) -> Iterator[Record]:
    try:
        stream = _seekable(source)
        with ZipFile(stream) as archive:
            source.limits.check_unpacked_bytes(sum(part.file_size for part in archive.infolist()), source.name)
        yield from _records(Sheets(stream), source.name)
    except InputError:
        raise
    except Exception as error:  # A damaged workbook fails anywhere in zipfile, zlib, the XML parser or openpyxl.
        raise InputError(
            f"{source.name} is not a readable Excel workbook: it is damaged, protected by a password "
            "or in another format. Save it again as .xlsx or .csv."
        ) from error


def _seekable(source: Source) -> BinaryIO:
    if source.stream.seekable():
        return source.stream
    most = source.limits.max_bytes
    content = source.stream.read(-1 if most is None else most + 1)
    source.limits.check_bytes(len(content), source.name)
    return BytesIO(content)


def _records(sheets: Sheets, file_name: str) -> Iterator[Record]:
    heads = {title: _head(sheets, title) for title in sheets.titles}
    headers = {title: index for title, head in heads.items() if (index := find_header(head)) is not None}
    if not headers:
        return
    named = [title for title, index in headers.items() if find_text_column(heads[title][index])]
    if len(named) > 1:
        raise InputError(f"{file_name} has comments on several sheets: {list_names(named)}. Keep only one.")
    title = named[0] if named else max(headers, key=lambda title: sum(map(width, heads[title])))
    check_header(heads[title], headers[title], file_name)
    header = heads[title][headers[title]]
    header = header[: width(header)]
    columns = unique_names(header)
    for number, cells in islice(enumerate(sheets.rows(title), start=1), headers[title] + 1, None):
        if all(map(is_blank, cells)):
            continue
        if len(cells) > len(columns):
            columns = unique_names(header + [""] * (len(cells) - len(header)))
        yield Record(f"row {number}", dict(zip_longest(columns, cells)))


def _head(sheets: Sheets, title: str) -> list[list[str]]:
    return [[cell_text(cell) for cell in row] for row in islice(sheets.rows(title), HEAD_ROWS)]
