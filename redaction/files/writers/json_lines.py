"""JSON Lines, the export that keeps every value exactly."""

import json
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from redaction.files.cells import Cell


def write_json_lines(stream: BinaryIO, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    for row in rows:
        stream.write(json.dumps(dict(zip(columns, row, strict=True))).encode("ascii") + b"\n")
