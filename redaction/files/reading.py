"""What the user chose about how a file is read, and what its reader made of it."""

from dataclasses import dataclass, field
from typing import Literal

from redaction.errors import InputError

NO_HEADER = 0
Choice = Literal["sheet", "header_row", "column"]


@dataclass(frozen=True)
class Choices:
    """What is None is left to the reader."""

    sheet: str | None = None
    """A workbook's sheet, or one of a JSON document's lists."""
    header_row: int | None = None
    """Counts from 1, as the file's rows or lines do. `NO_HEADER` reads every row as a comment."""
    column: str | None = None
    """The comments' column, whose name also tells the sheet and the header."""
    is_preview: bool = False
    """Someone will look at the result, so an ambiguous file gets a proposal and `Reading.doubts`, not a refusal."""


@dataclass
class Reading:
    """A reader fills it in as it goes. What a format lacks stays None or empty."""

    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    header_row: int | None = None
    first_rows: list[tuple[int, str]] = field(default_factory=list)
    """The number and the start of each row that could be chosen as the header."""
    left_out: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    parent_texts: list[str] = field(default_factory=list)
    """Fields with no usual name that could hold a comment, in JSON whose replies have a usual one."""


class ChoiceError(InputError):
    """The file could be read, with another `choice`."""

    def __init__(self, message: str, choice: Choice) -> None:
        super().__init__(message)
        self.choice = choice
