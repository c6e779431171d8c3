"""A table with one row for each system's output for each source."""

from annotation.pool import PoolItem, as_read
from annotation.tables.names import SystemNames
from annotation.tables.rows import Row, read_rows, shown
from redaction.files import Table

REQUIRED = ("source", "system", "output")
OPTIONAL = ("item", "declined")
MAX_NAME_CHARS = 200


def read_outputs(table: Table, max_chars: int) -> list[PoolItem]:
    """An empty output means that the system declined. Without an `item` column, sources are numbered."""
    items: dict[str, PoolItem] = {}
    places: dict[tuple[str, str], str] = {}
    systems = SystemNames()
    limits = {"source": max_chars, "output": max_chars, "system": MAX_NAME_CHARS, "item": MAX_NAME_CHARS}
    for row in read_rows(table, REQUIRED, OPTIONAL):
        _check_lengths(row, limits)
        source, system = row.name("source"), systems.read(row)
        output = None if row.flag("declined") else row.text("output") or None
        key, name = (row.item(), row.item()) if "item" in row.columns else (as_read(source), str(len(items) + 1))
        item = items.setdefault(key, PoolItem(name, source, {}))
        if as_read(item.source) != as_read(source):
            earlier = places[key, next(iter(item.outputs))]
            raise row.fault(f"item {shown(name)} has a different source at {earlier}.")
        earlier = places.setdefault((key, system), row.place)
        if as_read(item.outputs.setdefault(system, output) or "") != as_read(output or ""):
            raise row.fault(f"{shown(system)} already has a different output for this source, at {earlier}.")
    return list(items.values())


def _check_lengths(row: Row, limits: dict[str, int]) -> None:
    for column, limit in limits.items():
        if (length := len(row.text(column))) > limit:
            raise row.fault(f"{column} is {length:,} characters long, and the limit is {limit:,}.")
