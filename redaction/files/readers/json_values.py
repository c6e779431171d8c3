"""What the two JSON formats share: turning a value into rows, with dotted columns and a row for each reply."""

import json
import math
import re
from collections.abc import Iterator

from redaction.files.cells import Cell, cell_text
from redaction.files.columns import MAX_NAME_CHARS, TEXT, find_text_column, list_names, unique_names
from redaction.files.comments import BrokenRecord, Record
from redaction.files.pieces import joined
from redaction.files.readers.source import Source

Row = dict[str, Cell]
REPLIES = ("replies", "comments")
# Other lists have texts too, such as a message's hashtags and attachments.
MAY_HOLD_COMMENTS = re.compile(
    r"repl[iy]|comment|child|answer|response|message|post|thread|^(?:data|items|edges|nodes|results|list)$"
)
MAX_LEFT_OUT = 12


def _finite(number: str) -> float | str:
    return value if math.isfinite(value := float(number)) else number


# NaN and infinity stay text, since no database or export takes them as JSON. A raw tab or NUL in a string is let in.
DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=str, strict=False)


def json_records(place: str, value: Cell, source: Source) -> list[Record]:
    if not isinstance(value, dict | str | None) and not _is_page(value):
        return [BrokenRecord(place, {}, cell_text(value), "is neither a JSON object nor a string")]
    unread: dict[str, None] = {}
    rows = json_rows(value, unread)
    for name in unread:
        if len(source.reading.left_out) < MAX_LEFT_OUT:
            source.leave_out(f"the texts inside {list_names([name])}")
    places = [place] if len(rows) == 1 else [f"{place}, comment {number}" for number in range(1, len(rows) + 1)]
    return [Record(place, row, is_typed=True) for place, row in zip(places, rows, strict=True)]


def json_rows(value: Cell, unread: dict[str, None]) -> list[Row]:
    """An object's own row, then its replies'. `unread` gains the names of lists whose texts become no rows."""
    if isinstance(value, list):
        return [row for item in value for row in json_rows(item, unread)]
    if not isinstance(value, dict):
        return [] if value is None else [{TEXT: value}]
    fields, replies = [], []
    for name, cell in _fields(value):
        if isinstance(cell, list) and (rows := _replies(name, cell, unread)):
            replies += rows
        else:
            fields.append((name, cell))
    own = dict(fields)
    if len(own) < len(fields):
        own = dict(zip(unique_names(name for name, _ in fields), (cell for _, cell in fields), strict=True))
    column = find_text_column(own)
    unread |= dict.fromkeys(_lists_with_more_text(own, column))
    if column:
        return [own, *(_aligned(reply, column) for reply in replies)]
    if any(map(find_text_column, replies)):
        # It only wraps its comments, as a thread does. Its fields go with the first, so that none is lost.
        return [own | replies[0], *replies[1:]]
    return [own, *replies] if own else replies


def are_keyed_comments(key: str, value: Row) -> bool:
    """Whether an object stands for a list of comments, each under its id."""
    is_plural = key.casefold() in REPLIES or (len(value) > 1 and MAY_HOLD_COMMENTS.search(key.casefold()))
    return bool(is_plural) and all(isinstance(item, dict) and find_text_column(item) for item in value.values())


def _fields(value: Row, prefix: str = "") -> Iterator[tuple[str, Cell]]:
    for key, cell in value.items():
        if not isinstance(cell, dict) or not cell or len(prefix + key) > MAX_NAME_CHARS:
            yield prefix + key, cell
        elif are_keyed_comments(key, cell):
            yield prefix + key, list(cell.values())
        else:
            yield from _fields(cell, f"{prefix}{key}.")


def _replies(name: str, items: list[Cell], unread: dict[str, None]) -> list[Row]:
    """No rows, if the list is a text in pieces or holds anything but comments."""
    key = name.rpartition(".")[2].casefold()
    if all(isinstance(item, dict) and "href" in item and not find_text_column(item) for item in items):
        # WordPress lists links to the replies under the same names.
        return []
    if key in REPLIES and all(isinstance(item, dict | str | None) for item in items):
        return json_rows(items, unread)
    if find_text_column([name]) or not MAY_HOLD_COMMENTS.search(key) or not _is_page(items):
        return []
    rows = json_rows(items, unread)
    return rows if key == "children" or any(map(find_text_column, rows)) else []


def _aligned(reply: Row, column: str) -> Row:
    """The reply with its text in the same column as its parent's, which YouTube nests more deeply."""
    own = find_text_column(reply)
    if column in reply or own is None:
        return reply
    if column.endswith(f".{own}"):
        return {column.removesuffix(own) + name: cell for name, cell in reply.items()}
    return {column if name == own else name: cell for name, cell in reply.items()}


def _lists_with_more_text(row: Row, column: str | None) -> Iterator[str]:
    """Those whose objects have words that the row's comment lacks. Telegram's `text_entities` only repeat it."""
    words = None
    for name, cell in row.items():
        if name != column and isinstance(cell, list):
            texts = [item[key] for item in cell if isinstance(item, dict) and (key := find_text_column(item))]
            if texts and words is None:
                words = _words(row[column]) if column else set()
            if not all(_words(text) <= (words or set()) for text in texts):
                yield name


def _words(cell: Cell) -> set[str]:
    return set(re.findall(r"\w+", joined(cell) or cell_text(cell)))


def _is_page(value: Cell) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)
