"""Naming columns, and finding the one that holds the comments."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from redaction.files.reading import ChoiceError

TEXT = "text"
TEXT_NAMES = (TEXT, "comment", "body", "message", "content")
# In order of preference, and less case, spaces and underscores.
USUAL_NAMES = (
    *TEXT_NAMES,
    *"commenttext commentcontent commentbody messagetext textoriginal textdisplay fulltext selftext raw cooked".split(),
)
# Fields that only hold a form of their parent, as in `content.rendered`.
WRAPPERS = ("raw", "rendered", "html", "value", "runs")
MAX_NAME_CHARS = 200
NAMES_SHOWN = 12
NAME_CHARS_SHOWN = 60


def text_columns(columns: Iterable[str]) -> list[str]:
    """Those with a usual name for comments, at any depth, the likeliest first."""
    ranks = {column: rank for column in columns if len(column) <= MAX_NAME_CHARS and (rank := _rank(column))}
    return sorted(ranks, key=ranks.__getitem__)


def find_text_column(columns: Iterable[str], empty: Container[str] = ()) -> str | None:
    """One that is `empty` in every row comes last."""
    return min(text_columns(columns), key=lambda column: column in empty, default=None)


def find_column(columns: Sequence[str], wanted: str) -> str | None:
    """By its name in any case, by either end of its dotted name, or by the number that stands for a name."""
    if wanted in columns:
        return wanted
    name = _plain(wanted)
    same = (column for column in columns if _plain(column) in (name, f"column {name}"))
    inside = text_columns(column for column in columns if _plain(column).startswith(f"{name}."))
    ends = [column for column in columns if _plain(column).endswith(f".{name}")]
    return next(iter([*same, *inside, *(ends if len(ends) == 1 else ())]), None)


def choose_column(columns: Sequence[str], wanted: str | None, file_name: str) -> str:
    """The column called `wanted`, or else the one with a usual name for comments."""
    if (found := find_text_column(columns) if wanted is None else find_column(columns, wanted)) is not None:
        return found
    if wanted is not None:
        raise ChoiceError(f"{file_name} has no column {wanted!r}. Its columns are {list_names(columns)}.", "column")
    raise ChoiceError(
        f"{file_name} has no text column: none of {list_names(columns)} is called "
        f"{', '.join(TEXT_NAMES[:-1])} or {TEXT_NAMES[-1]}. Choose the column, or add a header row that names it.",
        "column",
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


@lru_cache(maxsize=4096)
def _rank(column: str) -> tuple[int, int, int] | None:
    path = re.split(r"(?<=\w)\.(?=\w)", _plain(column))
    form = WRAPPERS.index(path.pop()) + 1 if len(path) > 1 and path[-1] in WRAPPERS else 0
    name = re.sub(r"(?<=\w)[ _-](?=\w)", "", path[-1])
    return (len(path), USUAL_NAMES.index(name), form) if name in USUAL_NAMES else None


def _plain(name: str) -> str:
    return name.strip().casefold()
