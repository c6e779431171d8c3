""".json: a list of objects or strings, bare or wrapped in an object."""

import re
from collections.abc import Iterator
from json import JSONDecodeError

from redaction.errors import InputError
from redaction.files.cells import Cell
from redaction.files.columns import TEXT, find_text_column, list_names
from redaction.files.comments import Record
from redaction.files.readers.json_values import DECODER, is_empty, json_record
from redaction.files.readers.source import Source

NEXT_VALUE = re.compile(r"\S")


def read_json_document(source: Source) -> Iterator[Record]:
    try:
        items = _items(list(_values("".join(source.lines()))), source.name)
    except JSONDecodeError as error:
        raise InputError(
            f"{source.name} is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{error.msg.removesuffix(' at')}."
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source.name} holds JSON that is nested too deeply, or too long a number.") from error
    for number, item in enumerate(items, start=1):
        if not is_empty(item):
            yield json_record(f"item {number}", item)


def _values(text: str) -> Iterator[Cell]:
    """Every top-level value, because JSON Lines is often saved as .json."""
    position = 0
    while start := NEXT_VALUE.search(text, position):
        value, position = DECODER.raw_decode(text, start.start())
        yield value


def _items(values: list[Cell], file_name: str) -> list[Cell]:
    match values:
        case [list() as items]:
            return items
        case [dict() as wrapper]:
            return _unwrap(wrapper, file_name)
    return values


def _unwrap(wrapper: dict[str, Cell], file_name: str) -> list[Cell]:
    lists = dict(_nested_lists(wrapper))
    if likely := {path: items for path, items in lists.items() if _holds_comments(path, items)}:
        lists = likely
    elif not lists or find_text_column(wrapper):
        return _keyed_rows(wrapper)
    if len(lists) > 1:
        raise InputError(
            f"{file_name} has several lists that could hold the comments: {list_names(list(lists))}. Keep only one."
        )
    (items,) = lists.values()
    column = find_text_column(_keys(items)) or TEXT
    return [*_comments_around(wrapper, items, column), *items]


def _comments_around(wrapper: dict[str, Cell], items: list[Cell], column: str) -> Iterator[Cell]:
    """Objects outside the list with a text of their own, such as the comment that the list replies to."""
    own = find_text_column(key for key, value in wrapper.items() if isinstance(value, str) and value.strip())
    # An API's envelope has a "message" too, such as "OK".
    is_status = own == "message" != column and "replies" not in wrapper
    if own and not is_status:
        cells = {key: value for key, value in wrapper.items() if key != own and value is not items}
        yield cells | {column: wrapper[own]}
    for value in wrapper.values():
        if isinstance(value, dict):
            yield from _comments_around(value, items, column)


def _nested_lists(wrapper: dict[str, Cell], prefix: str = "") -> Iterator[tuple[str, list[Cell]]]:
    for key, value in wrapper.items():
        if isinstance(value, dict):
            yield from _nested_lists(value, f"{prefix}{key}.")
        elif isinstance(value, list) and any(isinstance(item, dict | str) for item in value):
            yield prefix + key, value


def _holds_comments(path: str, items: list[Cell]) -> bool:
    """Whether the list is called something like "comments", or its objects have a text column."""
    singular = path.rpartition(".")[2].casefold().removesuffix("s")
    return bool(find_text_column([singular]) or find_text_column(_keys(items)))


def _keys(items: list[Cell]) -> Iterator[str]:
    return (key for item in items if isinstance(item, dict) for key in item)


def _keyed_rows(wrapper: dict[str, Cell]) -> list[Cell]:
    """Objects keyed by their ids, or columns keyed by their names as pandas saves them, or else one comment."""
    objects = {key: value for key, value in wrapper.items() if isinstance(value, dict)}
    if len(objects) < len(wrapper):
        return [wrapper]
    if text_column := find_text_column(objects):
        return [{name: cells.get(key) for name, cells in objects.items()} for key in objects[text_column]]
    return list(objects.values())
