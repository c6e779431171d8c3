"""The values that a table holds."""

import json
from typing import TypeAlias

Cell: TypeAlias = "str | int | float | bool | list[Cell] | dict[str, Cell] | None"


def cell_text(cell: Cell) -> str:
    """Text as it stands, nothing for an empty cell, and any other value as JSON."""
    if cell is None:
        return ""
    return cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)


def is_blank(cell: Cell) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())
