"""The first rows of a sheet or a delimited file, and the header that is taken from them."""

from dataclasses import dataclass
from functools import cached_property

from redaction.errors import InputError
from redaction.files.columns import TEXT, list_names, unique_names
from redaction.files.readers.header import Header, find_header, width
from redaction.files.readers.source import Source
from redaction.files.reading import NO_HEADER, Choices

HEAD_ROWS = 40
START_CHARS = 60


@dataclass(frozen=True)
class Head:
    rows: list[list[str]]
    numbers: list[int]
    unit: str
    """What `numbers` count: "row" or "line"."""
    choices: Choices

    @cached_property
    def filled(self) -> list[int]:
        return [index for index, row in enumerate(self.rows) if width(row)]

    @cached_property
    def header(self) -> Header:
        if self.choices.header_row is None:
            return find_header(self.rows, self.choices.column)
        return Header(next((index for index in self.filled if self.numbers[index] == self.choices.header_row), None))

    @property
    def names(self) -> list[str]:
        return [] if self.header.index is None else self.rows[self.header.index]

    @property
    def words(self) -> int:
        return sum(cell.count(" ") for row in self.rows for cell in row)

    def take_header(self, source: Source) -> int | None:
        """The header's index, once the source has been told of it and of the rows that it leaves out."""
        index, rival = self.header.index, self.header.rival
        if index is None and self.choices.header_row:
            raise InputError(f"{source.name} has no header in {self.unit} {self.choices.header_row:,}: it is empty.")
        if rival is not None:
            top = self.filled[0] if index is None else index
            first, second = (f"{self.unit} {self.numbers[at]} with {self._names(at)}" for at in (top, rival))
            remedy = "Remove any title above the header, or call the column of comments 'text'"
            source.doubt(f"has two rows that could be its header: {first} and {second}", remedy, "header_row")
        source.reading.header_row = NO_HEADER if index is None else self.numbers[index]
        source.reading.first_rows = [(self.numbers[at], self._start(at)) for at in self.filled]
        if above := [at for at in self.filled if index is not None and at < index]:
            first, last = (f"{self.numbers[at]:,}" for at in (above[0], above[-1]))
            place = f"{self.unit} {first}" if first == last else f"{self.unit}s {first} to {last}"
            source.leave_out(f"{place}, above the header ({list_names(list(map(self._start, above)))})")
        return index

    def _names(self, index: int) -> str:
        return list_names(self.rows[index][: width(self.rows[index])])

    def _start(self, index: int) -> str:
        return ", ".join(cell.strip()[:START_CHARS] for cell in self.rows[index] if cell.strip())[:START_CHARS]


def head_length(choices: Choices) -> int:
    return HEAD_ROWS + (choices.header_row or 0)


def unnamed_columns(count: int) -> list[str]:
    """A lone column holds the comments, as the lines of a text file do."""
    return [TEXT] if count == 1 else unique_names([""] * count)
