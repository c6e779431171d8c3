"""Finding the header among the first rows of a sheet, which may start with a title."""

from collections import Counter
from collections.abc import Sequence

from redaction.files.columns import find_text_column

HEAD_ROWS = 40


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The header's index, or None if every row is empty."""
    filled = [index for index, row in enumerate(rows) if width(row)]
    if not filled:
        return None
    for index in filled:
        if find_text_column(rows[index]) and (index == filled[0] or not _is_data(rows, index)):
            return index
    return _unfamiliar_header(rows, filled)


def width(row: Sequence[str]) -> int:
    """How far the row reaches, without the empty cells that spreadsheets pad it with."""
    return next((position for position in range(len(row), 0, -1) if row[position - 1].strip()), 0)


def _is_data(rows: Sequence[Sequence[str]], index: int) -> bool:
    """Whether the row is data that happens to say "comment", as in a column of types."""
    if not _could_be_a_name(rows[index][0]):
        return True
    for above in reversed(rows[:index]):
        if not width(above):
            break
        if _filled_cells(above) > 1 and width(above) >= width(rows[index]) and all(map(_could_be_a_name, above)):
            return True
    return False


def _unfamiliar_header(rows: Sequence[Sequence[str]], filled: Sequence[int]) -> int:
    """The first row that is as wide as the data, unless the top row is a lone name with data right under it."""
    top = filled[0]
    if len(rows[top]) == 1 and rows[top][0].isidentifier() and top + 1 in filled:
        below = rows[top + 1]
        if len(below) == 1 or not all(cell.isidentifier() for cell in below):
            return top
    usual_width = Counter(width(rows[index]) for index in filled).most_common(1)[0][0]
    return next(index for index in filled if width(rows[index]) >= usual_width)


def _filled_cells(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _could_be_a_name(cell: str) -> bool:
    """Titles such as "Exported:" and dates are not names."""
    cell = cell.strip()
    return not cell[:1].isdigit() and not cell.endswith(":")
