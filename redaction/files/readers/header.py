"""Finding the header among the first rows of a sheet, which may start with a title."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from redaction.errors import InputError
from redaction.files.columns import find_text_column, list_names

HEAD_ROWS = 40


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The header's index, or None if every row is empty. Pass it to `check_header` before skipping what is above."""
    filled = [index for index, row in enumerate(rows) if width(row)]
    if not filled:
        return None
    for index in filled:
        is_familiar = find_text_column(rows[index]) and (index == filled[0] or _could_be_a_name(rows[index][0]))
        if is_familiar and (_header_above(rows, index) is None or _is_set_apart(rows, index)):
            return index
    index = _unfamiliar_header(rows, filled)
    above = _header_above(rows, index)
    return index if above is None or _is_set_apart(rows, index) else above


def check_header(rows: Sequence[Sequence[str]], index: int, file_name: str) -> None:
    """Refuse to skip rows that are as likely to be comments as a title."""
    if (above := _header_above(rows, index)) is not None:
        first, second = (list_names(row[: width(row)]) for row in (rows[above], rows[index]))
        raise InputError(
            f"{file_name} has two rows that could be its header: one with {first} and a later one with {second}. "
            "Remove any title above the header, or call the column of comments 'text'."
        )


def width(row: Sequence[str]) -> int:
    """How far the row reaches, without the empty cells that spreadsheets pad it with."""
    return next((position for position in range(len(row), 0, -1) if row[position - 1].strip()), 0)


def _header_above(rows: Sequence[Sequence[str]], index: int) -> int | None:
    """An earlier row under which this one could be data, such as a comment that only says "message"."""
    row = rows[index]
    as_wide = (other for other in rows[index:] if width(other) >= width(row))
    needed = min(_prose_width(row), median_low(map(_prose_width, as_wide)))
    earlier = [above for above in range(index) if width(rows[above]) >= needed and not _is_label(rows[above])]
    for above in earlier:
        names = rows[above]
        has_data = any(width(rows[other]) >= width(names) for other in earlier if other > above)
        are_names = _filled_cells(names) > 1 and _prose_width(names) >= needed and all(map(_could_be_a_name, names))
        if has_data or are_names or not find_text_column(row):
            return above
    return None


def _is_set_apart(rows: Sequence[Sequence[str]], index: int) -> bool:
    """Whether the row starts a block after an empty row, as a header under a title does."""
    return 0 < index < len(rows) - 1 and not width(rows[index - 1]) and bool(width(rows[index + 1]))


def _unfamiliar_header(rows: Sequence[Sequence[str]], filled: Sequence[int]) -> int:
    """The first row that is as wide as the data, unless the top row is a lone name with data right under it."""
    top = filled[0]
    if len(rows[top]) == 1 and rows[top][0].isidentifier() and top + 1 in filled:
        below = rows[top + 1]
        if len(below) == 1 or not all(cell.isidentifier() for cell in below):
            return top
    usual_width = Counter(width(rows[index]) for index in filled).most_common(1)[0][0]
    return next(index for index in filled if width(rows[index]) >= usual_width)


def _prose_width(row: Sequence[str]) -> int:
    """The row's width if each delimiter that a space follows is a comment's own punctuation."""
    return width(row) - sum(cell.startswith(" ") for cell in row[1 : width(row)])


def _is_label(row: Sequence[str]) -> bool:
    """Such as "Exported:" with a date beside it."""
    return row[0].strip().endswith(":") and not row[width(row) - 1].strip().endswith(":")


def _filled_cells(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _could_be_a_name(cell: str) -> bool:
    """Titles such as "Exported:" and dates are not names."""
    cell = cell.strip()
    return not cell[:1].isdigit() and not cell.endswith(":")
