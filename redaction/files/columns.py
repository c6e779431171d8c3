"""Naming columns, and finding the one that holds the comments."""

from collections.abc import Iterable, Sequence

from redaction.errors import InputError

TEXT = "text"
TEXT_NAMES = (TEXT, "comment", "body", "message", "content")
NAMES_SHOWN = 12
NAME_CHARS_SHOWN = 40


def find_text_column(columns: Iterable[str]) -> str | None:
    return _find(TEXT_NAMES, columns)


def choose_column(columns: Sequence[str], wanted: str | None, file_name: str) -> str:
    """The column called `wanted`, in any case, or else the one with a usual name for comments."""
    if wanted is not None and wanted in columns:
        return wanted
    if (found := _find(TEXT_NAMES if wanted is None else [wanted], columns)) is not None:
        return found
    if wanted is not None:
        raise InputError(f"{file_name} has no column {wanted!r}. Its columns are {list_names(columns)}.")
    raise InputError(
        f"{file_name} has no text column: none of {list_names(columns)} is called "
        f"{', '.join(TEXT_NAMES[:-1])} or {TEXT_NAMES[-1]}. Choose the column, or add a header row that names it."
    )


def unique_names(header: Iterable[str]) -> list[str]:
    """Column names for a header row, with blank ones numbered and repeated ones told apart."""
    names: dict[str, None] = {}
    copies: dict[str, int] = {}
    for position, cell in enumerate(header, start=1):
        name = stem = cell.strip() or f"column {position}"
        while name in names:
            copies[stem] = copies.get(stem, 1) + 1
            name = f"{stem} ({copies[stem]})"
        names[name] = None
    return list(names)


def list_names(names: Sequence[str]) -> str:
    """Names for a message, cut short because a file with no header has comments in their place."""
    shown = ", ".join(repr(name[:NAME_CHARS_SHOWN]) for name in names[:NAMES_SHOWN])
    return shown if len(names) <= NAMES_SHOWN else f"{shown} and {len(names) - NAMES_SHOWN:,} more"


def _find(names: Iterable[str], columns: Iterable[str]) -> str | None:
    by_plain_name: dict[str, str] = {}
    for column in columns:
        by_plain_name.setdefault(_plain(column), column)
    return next((by_plain_name[name] for name in map(_plain, names) if name in by_plain_name), None)


def _plain(name: str) -> str:
    return name.strip().casefold()
