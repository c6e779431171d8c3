"""The values that a table holds."""

import json
from dataclasses import dataclass
from typing import TypeAlias, TypedDict

Cell: TypeAlias = "str | int | float | bool | list[Cell] | dict[str, Cell] | None"


class CellStyle(TypedDict, total=False):
    """What a workbook's cell has besides its value. `serial` is a date or a time as Excel counts it."""

    link: str
    serial: float
    number_format: str


@dataclass(frozen=True)
class Styled:
    """A cell to be written. Only a workbook keeps its style."""

    value: Cell
    style: CellStyle


def cell_text(cell: Cell) -> str:
    """Text as it stands, nothing for an empty cell, and any other value as JSON."""
    if cell is None:
        return ""
    return cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)


def unstyled(cell: "Cell | Styled") -> Cell:
    return cell.value if isinstance(cell, Styled) else cell


def is_blank(cell: Cell) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())
