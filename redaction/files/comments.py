"""A row as a reader gives it, and the comment in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from redaction.files.cells import Cell, cell_text


@dataclass(frozen=True)
class Comment:
    """If `problem` is set, `text` is what stood in the file, and it must be reported as failed, not checked."""

    text: str
    row: dict[str, Cell]
    problem: str | None = None


@dataclass(frozen=True)
class Record:
    """`place` is for messages, such as "line 3"."""

    place: str
    cells: dict[str, Cell]

    def row(self, columns: Sequence[str], text_column: str) -> dict[str, Cell]:
        return dict.fromkeys(columns) | self.cells

    def comment(self, columns: Sequence[str], text_column: str) -> Comment:
        row = self.row(columns, text_column)
        if text_column not in self.cells:
            return Comment(cell_text(self.cells), row, f"{self.place} has no {text_column!r}")
        return Comment(cell_text(row[text_column]), row)


@dataclass(frozen=True)
class BrokenRecord(Record):
    """What could not be split into cells. `fault` completes a sentence that starts with its place."""

    source: str
    fault: str

    def row(self, columns: Sequence[str], text_column: str) -> dict[str, Cell]:
        return super().row(columns, text_column) | {text_column: self.source}

    def comment(self, columns: Sequence[str], text_column: str) -> Comment:
        return Comment(self.source, self.row(columns, text_column), f"{self.place} {self.fault}")
