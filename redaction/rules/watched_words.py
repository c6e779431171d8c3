"""Discourse's watched words: CSV with no header, and the columns word, replacement and case_sensitive."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from redaction.errors import ConfigError, InputError
from redaction.files.limits import MEGABYTE, Limits
from redaction.files.readers.delimited import EXCEL_DELIMITER_LINE
from redaction.files.readers.quoting import Dialect, SplitRow, split_rows
from redaction.files.readers.source import SAMPLE_BYTES, Source
from redaction.files.writers.delimited import FORMULA_START
from redaction.rules.rules import Rule

MAX_RULES = 5_000
LIMITS = Limits(max_bytes=2 * MEGABYTE)
_COLUMNS = ["word", "replacement", "casesensitive"]
_NAMES_OF_THE_FIRST = {"word", "words", "watchedword", "watchedwords"}
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}
_ROWS_ABOVE_A_HEADER = 5
_REMARKS = ("# ", "```")


def read_watched_words(path: Path | str, name: str | None = None) -> list[Rule]:
    """All of a file's rules, or an error that names the line at fault. Messages call the file `name`."""
    path = Path(path)
    name = name or path.name
    rows = _numbered(_split(_lines(path, name)))
    columns = _COLUMNS
    for index, (_, cells) in enumerate(rows[:_ROWS_ABOVE_A_HEADER]):
        if header := _as_header(cells):
            columns, rows = header, rows[index + 1 :]
            break
    if not rows:
        raise InputError(f"{name} is empty: it holds no words.")
    if len(rows) > MAX_RULES:
        raise InputError(f"{name} has more than the limit of {MAX_RULES:,} words.")
    return [_rule(cells, columns, f"{name}, line {number}") for number, cells in rows]


def write_watched_words(rules: Iterable[Rule]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        (_defused(rule.pattern), _defused(rule.replacement), str(rule.case_sensitive).lower()) for rule in rules
    )
    return text.getvalue().encode()


def _lines(path: Path, name: str) -> list[str]:
    try:
        with io.BufferedReader(io.FileIO(path), SAMPLE_BYTES) as stream:
            LIMITS.check_bytes(path.stat().st_size, name)
            if stream.peek().startswith(b"PK\x03\x04"):
                raise InputError(f"{name} is a workbook or an archive. Save the list as CSV.")
            return list(Source(stream, name, ".csv", LIMITS).lines())
    except OSError as error:
        raise InputError(f"{name} can't be read: {error.strerror or error}.") from error


def _split(lines: list[str]) -> list[SplitRow]:
    """By commas, unless a spreadsheet has said otherwise or another separator splits more of the lines."""
    delimiters = ",;\t|"
    if declared := EXCEL_DELIMITER_LINE.fullmatch(lines[0]):
        delimiters, lines[0] = declared[1], "\n"
    readings = (list(split_rows(lines, Dialect(one, space_after_delimiter=True))) for one in delimiters)
    return max(readings, key=lambda rows: sum(len(row.cells) > 1 and bool(row.cells[0]) for row in rows))


def _numbered(rows: Iterable[SplitRow]) -> list[tuple[int, list[str]]]:
    numbered, number = [], 1
    for row in rows:
        cells = [cell.strip() for cell in row.cells]
        if any(cells) and not (cells[0].startswith(_REMARKS) and not any(cells[1:])):
            numbered.append((number, cells))
        number += len(row.lines)
    return numbered


def _as_header(cells: Sequence[str]) -> list[str] | None:
    """Discourse writes none, but people add one."""
    names = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
    names = ["word" if name in _NAMES_OF_THE_FIRST else name for name in names]
    is_header = "word" in names and (not set(_COLUMNS[1:]).isdisjoint(names) or sum(map(bool, cells)) == 1)
    return names if is_header else None


def _rule(cells: Sequence[str], columns: Sequence[str], place: str) -> Rule:
    if any(cells[len(columns) :]):
        raise InputError(f"{place} has too many cells. The columns are word, replacement and case_sensitive.")
    word, replacement, case = (dict(zip(columns, cells, strict=False)).get(column, "") for column in _COLUMNS)
    if not word:
        raise InputError(f"{place} has no word in its first cell.")
    if case.lower() not in _TRUTH:
        raise InputError(
            f"{place}: the third cell, case_sensitive, must be true or false. Put each word on its own line."
        )
    try:
        return Rule(_undefused(word), _undefused(replacement), _TRUTH[case.lower()])
    except ConfigError as error:
        raise InputError(f"{place}: {error}") from None


def _defused(text: str) -> str:
    """An apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{text}" if FORMULA_START.match(text.lstrip("'")) else text


def _undefused(text: str) -> str:
    return text.removeprefix("'") if FORMULA_START.match(text.lstrip("'")) else text
