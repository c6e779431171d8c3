"""Files of outputs: how another system's or people's rewrites come in, and how a run's own are kept."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from io import BufferedReader, FileIO
from pathlib import Path
from typing import BinaryIO, Literal
from unicodedata import normalize

from redaction.errors import InputError
from redaction.evaluation.sources import Item, Sources
from redaction.files import Cell, Table, cell_text, write_table
from redaction.files.columns import list_names
from redaction.files.readers.source import SAMPLE_BYTES, Source
from redaction.files.writers.delimited import undefused

Outputs = Mapping[str, Sequence[str | None]]
"""For each system, an output for each item, or None where it declined."""
Format = Literal["csv", "xlsx", "jsonl"]
MAX_NAME_CHARS = 60
_CHARS_QUOTED = 60


def write_outputs(stream: BinaryIO, file_format: Format, items: Sequence[Item], outputs: Outputs) -> None:
    """A row for each item and system, which `read_outputs` takes back."""
    rows: list[dict[str, Cell]] = [
        {"item": item.number, "source": item.source, "system": system, "output": texts[place]}
        for place, item in enumerate(items)
        for system, texts in outputs.items()
    ]
    write_table(stream, file_format, ["item", "source", "system", "output"], rows)


def read_outputs(table: Table, sources: Sources, name: str | None = None) -> dict[str, list[str | None]]:
    """Rows are matched to comments by a `source` column, or else by their order. A blank output was declined.

    With a `system` column, `name` picks one system or renames the only one. Without, it replaces the file's name.
    """
    columns = {column.strip().casefold(): column for column in table.columns}
    systems: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for number, row in enumerate(table.comments(_output_column(table, columns)), start=1):
        if row.problem:
            raise InputError(f"{table.name} can't be read: {row.problem}.")
        system = cell_text(row.row[columns["system"]]) if "system" in columns else Path(table.name).stem
        if not system.strip():
            raise InputError(f"Output {number:,} of {table.name} names no system.")
        source = cell_text(row.row[columns["source"]]) if "source" in columns else ""
        systems[_as_written(system, table).strip()].append((source, _as_written(row.text, table)))
    found = {}
    for system, rows in _chosen(systems, name, table).items():
        if len(system) > MAX_NAME_CHARS or not system.isprintable():
            raise InputError(
                f"{system[:MAX_NAME_CHARS]!r} can't name a system. Use up to {MAX_NAME_CHARS} printable characters."
            )
        align = _by_source if "source" in columns else _by_order
        found[system] = [text if text.strip() else None for text in align(rows, sources, system, table)]
    return found


def _output_column(table: Table, columns: Mapping[str, str]) -> str:
    if column := columns.get("output") or columns.get("rewrite") or table.text_column:
        return column
    raise InputError(
        f"{table.name} has no column of outputs: none of {list_names(table.columns)} is called output, rewrite or text."
    )


def _as_written(text: str, table: Table) -> str:
    """Without the apostrophe that a CSV export puts before what a spreadsheet would run."""
    return undefused(text) if table.suffix == ".csv" else text


def _chosen(
    systems: dict[str, list[tuple[str, str]]], name: str | None, table: Table
) -> dict[str, list[tuple[str, str]]]:
    if name is None:
        return systems
    if name in systems:
        return {name: systems[name]}
    if len(systems) > 1:
        raise InputError(f"{table.name} has no system {name!r}. Its systems are {list_names(list(systems))}.")
    return {name: next(iter(systems.values()))}


def _by_source(rows: Sequence[tuple[str, str]], sources: Sources, system: str, table: Table) -> list[str]:
    """A comment that is given twice takes its outputs in turn."""
    outputs = defaultdict(list)
    for source, output in rows:
        outputs[_key(source)].append(output)
    used: Counter[str] = Counter()
    texts = []
    for item in sources.items:
        key = _key(item.source)
        if key not in outputs:
            raise InputError(
                f"{table.name} has no output of {system!r} for comment {item.number:,}, "
                f"{item.source[:_CHARS_QUOTED]!r}. If the file was saved from a sample, use the same size and seed. "
                "If the system declined, add a row with an empty output."
            )
        texts.append(outputs[key][used[key] % len(outputs[key])])
        used[key] += 1
    return texts


def _key(source: str) -> str:
    """What is left of a comment after any export and any spreadsheet."""
    return " ".join(normalize("NFC", source).encode(errors="backslashreplace").decode().split()).lstrip("' ")


def _by_order(rows: Sequence[tuple[str, str]], sources: Sources, system: str, table: Table) -> list[str]:
    texts = [output for _, output in rows]
    if len(texts) < sources.rows and table.suffix == ".txt":
        texts = _with_blank_lines(table, sources.rows)
    if len(texts) != sources.rows:
        raise InputError(
            f"{table.name} has {len(texts):,} outputs of {system!r} for {sources.rows:,} comments. "
            "Give one for each comment, in order, or use a table with the columns source and output."
        )
    return [texts[item.number - 1] for item in sources.items]


def _with_blank_lines(table: Table, expected: int) -> list[str]:
    """A table skips blank lines, which here stand for declined comments."""
    with BufferedReader(FileIO(table.path), SAMPLE_BYTES) as stream:
        lines = [line.rstrip("\r\n") for line in Source(stream, table.name, table.suffix, table.limits).lines()]
    while len(lines) > expected and not lines[-1].strip():
        lines.pop()
    return lines
