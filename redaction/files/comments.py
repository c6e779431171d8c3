"""A row as a reader gives it, and the comment in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from redaction.files.cells import Cell, CellStyle, cell_text
from redaction.files.pieces import embedded_json, joined


@dataclass(frozen=True)
class Comment:
    """If `problem` is set, `text` is what stood in the file, and it must be reported as failed, not checked."""

    text: str
    row: dict[str, Cell]
    problem: str | None = None
    styles: dict[str, CellStyle] = field(default_factory=dict)


class NestedRow(dict[str, Cell]):
    """Also answers to the outer name of what became dotted columns or replies, which is none of its keys."""

    whole: dict[str, Cell]

    def __missing__(self, key: str) -> Cell:
        if key not in self:
            raise KeyError(key)
        return self.whole.get(key)

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or key in self.whole or any(name.startswith(f"{key}.") for name in self)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401


@dataclass(frozen=True)
class Record:
    """`place` is for messages, such as "line 3"."""

    place: str
    cells: dict[str, Cell]
    styles: dict[str, CellStyle] = field(default_factory=dict, kw_only=True)
    is_typed: bool = field(default=False, kw_only=True)
    """Its format tells text from structure, so text that looks like JSON is the author's own."""
    whole: dict[str, Cell] = field(default_factory=dict, kw_only=True)
    """The JSON object, before it was flattened."""

    def row(self, columns: Sequence[str], text_column: str) -> dict[str, Cell]:
        return self.comment(columns, text_column).row

    def comment(self, columns: Sequence[str], text_column: str) -> Comment:
        comment = self._flat_comment(columns, text_column)
        if not self.is_typed:
            return comment
        row = NestedRow(comment.row)
        row.whole = self.whole
        return replace(comment, row=row)

    def _flat_comment(self, columns: Sequence[str], text_column: str) -> Comment:
        row = dict.fromkeys(columns) | self.cells
        if text_column not in self.cells:
            return Comment(cell_text(self.cells), row, f"{self.place} has no {text_column!r}")
        cell = row[text_column]
        value = embedded_json(cell) if isinstance(cell, str) and not self.is_typed else cell
        if not isinstance(value, list | dict):
            return Comment(cell_text(cell), row, styles=self.styles)
        if (text := self._joined(value)) is None:
            return Comment(cell_text(cell), row, f"{self.place} has JSON, not text, in {text_column!r}", self.styles)
        return Comment(text, row | {text_column: text}, styles=self.styles)

    def _joined(self, pieces: Cell) -> str | None:
        try:
            return joined(pieces)
        except RecursionError:
            return None


@dataclass(frozen=True)
class BrokenRecord(Record):
    """What could not be split into cells. `fault` completes a sentence that starts with its place."""

    source: str
    fault: str

    def comment(self, columns: Sequence[str], text_column: str) -> Comment:
        row = dict.fromkeys(columns) | self.cells | {text_column: self.source}
        return Comment(self.source, row, f"{self.place} {self.fault}")
