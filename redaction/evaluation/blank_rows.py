"""The empty rows that a table skips. In a file of outputs that is matched by order, each is a declined comment."""

import csv
import json
from collections.abc import Sequence
from contextlib import closing, suppress
from io import BufferedReader, FileIO

from redaction.files import Table
from redaction.files.readers.source import SAMPLE_BYTES, Source

_PADDING = ",;|"


def with_blank_rows(table: Table, texts: Sequence[str], expected: int) -> list[str]:
    """`texts`, one for each of the table's rows, with the empty rows put back. Those past `expected` are padding."""
    are_filled = _are_filled(table)
    filled = [place for place, is_filled in enumerate(are_filled) if is_filled]
    if len(filled) < len(texts):
        return list(texts)
    heading, places = filled[: -len(texts)], filled[-len(texts) :]
    first = heading[-1] + 1 if heading else 0
    by_place = dict(zip(places, texts, strict=True))
    end = max(places[-1] + 1, min(len(are_filled), first + expected))
    return [by_place.get(place, "") for place in range(first, end)]


def _are_filled(table: Table) -> list[bool]:
    """For every row of the file, with its title and header. Nothing, if its layout has no empty rows."""
    if table.suffix == ".xlsx":
        return _in_a_workbook(table)
    with BufferedReader(FileIO(table.path), SAMPLE_BYTES) as stream:
        lines = Source(stream, table.name, table.suffix, table.limits).lines()
        if table.suffix == ".txt":
            return [bool(line.strip()) for line in lines]
        if table.suffix in (".jsonl", ".ndjson"):
            return [line.strip() not in ("", "null", "{}") for line in lines]
        with suppress(ValueError, csv.Error):
            if table.suffix in (".csv", ".tsv"):
                return [bool("".join(row).strip().strip(_PADDING)) for row in csv.reader(lines, strict=True)]
            if isinstance(items := json.loads("".join(lines)), list):
                return [item not in (None, {}) for item in items]
    return []


def _in_a_workbook(table: Table) -> list[bool]:
    # Imported here because it takes longer than the rest of the command line's start.
    from openpyxl import load_workbook

    found = []
    with table.path.open("rb") as stream, closing(load_workbook(stream, read_only=True)) as workbook:
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()
            rows = [{str(cell).strip() for cell in row if cell is not None} - {""} for row in sheet.values]
            if any(table.columns[0] in row for row in rows):
                found.append(list(map(bool, rows)))
    return found[0] if len(found) == 1 else []
