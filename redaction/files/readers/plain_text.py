""".txt: one comment a line."""

from collections.abc import Iterator

from redaction.files.columns import TEXT
from redaction.files.comments import Record
from redaction.files.readers.source import Source


def read_plain_text(source: Source) -> Iterator[Record]:
    for number, line in enumerate(source.lines(), start=1):
        if line.strip():
            yield Record(f"line {number}", {TEXT: line.rstrip("\r\n")})
