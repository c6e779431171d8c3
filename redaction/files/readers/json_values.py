"""What the two JSON formats share."""

import json
import math

from redaction.files.cells import Cell, cell_text
from redaction.files.columns import TEXT
from redaction.files.comments import BrokenRecord, Record


def _finite(number: str) -> float | str:
    return value if math.isfinite(value := float(number)) else number


# NaN and infinity stay text, since no database or export takes them as JSON. A raw tab or NUL in a string is let in.
DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=str, strict=False)


def json_record(place: str, value: Cell) -> Record:
    if isinstance(value, dict):
        return Record(place, value)
    if isinstance(value, str):
        return Record(place, {TEXT: value})
    return BrokenRecord(place, {}, cell_text(value), "is neither a JSON object nor a string")


def is_empty(value: Cell) -> bool:
    return value is None or value == {}
