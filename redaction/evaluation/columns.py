"""Which column of a table of outputs or ratings holds what. Where several could, the user is asked."""

import re
from collections.abc import Collection, Mapping, Sequence

from redaction.errors import InputError
from redaction.files import Table
from redaction.files.columns import list_names

SOURCE, SYSTEM, OUTPUT = "source", "system", "output"
Chosen = Mapping[str, str]
"""The columns that the user has named, by what each holds."""

TEXT_NAMES = ("text", "comment", "body", "message")
"""These may hold the comments or the outputs."""
_OTHER_NAMES = {
    SOURCE: r"(?:source|src|input|original|toxic|offensive)s?(?:_(?:text|sentence|comment))?",
    SYSTEM: r"(?:system|model|method)(?:_?(?:name|id))?",
    OUTPUT: r"(?:(?:model|system)_)?(?:output|rewrite|rewritten|prediction|predicted|pred|hypothesis|hypotheses|hyp"
    r"|generation|generated|response|completion|paraphrase|detoxified)s?(?:_(?:text|sentence|comment))?",
    "item": r"item_?id",
    "judge": r"(?:judge|worker|annotator|rater)(?:_?id)?",
}
# MTurk puts these before the task's own names, and a reader tells a repeated heading apart as "grammar (2)".
_AROUND_A_NAME = re.compile(r"^(?:input|answer)\.| \(\d+\)$")


class ColumnError(InputError):
    """Naming the column that holds `role` would mend it."""

    def __init__(self, message: str, role: str) -> None:
        super().__init__(message)
        self.role = role


def plain_name(column: str) -> str:
    return re.sub(r"[\s_-]+", "_", _AROUND_A_NAME.sub("", column.strip().casefold()))


def chosen_columns(table: Table, chosen: Chosen) -> dict[str, str]:
    """The same, as the table spells them."""
    found: dict[str, str] = {}
    for role, name in chosen.items():
        if not (column := column_called(table, name)):
            raise ColumnError(f"{table.name} has no column {name!r}. It has {list_names(table.columns)}.", role)
        if column in found.values():
            raise ColumnError(f"The column {column!r} of {table.name} is chosen twice.", role)
        found[role] = column
    return found


def column_called(table: Table, name: str) -> str | None:
    if name in table.columns:
        return name
    return next((column for column in table.columns if column.strip().casefold() == name.strip().casefold()), None)


def find_column(table: Table, role: str, taken: Collection[str | None]) -> str | None:
    """The one called `role`, or else the one with a usual name for it."""
    if found := candidates(table, role, taken):
        return only_one(table, role, found)
    return None


def candidates(table: Table, role: str, taken: Collection[str | None]) -> list[str]:
    free = [column for column in table.columns if column not in taken]
    exact = [column for column in free if plain_name(column) == role]
    unprefixed = [column for column in exact if "." not in column]
    usual = [column for column in free if re.fullmatch(_OTHER_NAMES.get(role, role), plain_name(column))]
    return unprefixed or exact or usual


def text_columns(table: Table, taken: Collection[str | None]) -> list[str]:
    return [column for column in table.columns if column not in taken and plain_name(column) in TEXT_NAMES]


def only_one(table: Table, role: str, columns: Sequence[str]) -> str:
    if len(columns) == 1:
        return columns[0]
    is_repeated = len(set(map(plain_name, columns))) == 1
    cause = f"two columns are called {plain_name(columns[0])!r}" if is_repeated else f"several could be the {role}"
    raise ColumnError(f"{table.name}, header row: {cause}. Choose one of the columns {list_names(columns)}.", role)
