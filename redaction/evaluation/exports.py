"""A report as a file. Every format carries the signatures."""

import json
from collections.abc import Callable, Iterator
from typing import BinaryIO

from redaction.evaluation.report import Report
from redaction.evaluation.table import figure, heading, notes, signatures
from redaction.files import Cell
from redaction.files.writers.delimited import write_csv
from redaction.files.writers.latex import write_latex
from redaction.files.writers.markdown import write_markdown

_CSV_COLUMNS = ["system", "metric", "value", "low", "high", "p_value", "baseline", "signature", "data_signature"]


def _csv(stream: BinaryIO, report: Report) -> None:
    write_csv(stream, _CSV_COLUMNS, _unrounded_rows(report))


def _json(stream: BinaryIO, report: Report) -> None:
    stream.write(json.dumps(report.to_dict(), indent=2).encode("ascii") + b"\n")


def _markdown(stream: BinaryIO, report: Report) -> None:
    write_markdown(stream, _headings(report), _rows(report), notes=_small_print(report))


def _latex(stream: BinaryIO, report: Report) -> None:
    write_latex(stream, _headings(report), _rows(report), notes=_small_print(report))


EXPORTS: dict[str, Callable[[BinaryIO, Report], None]] = {
    "csv": _csv,
    "json": _json,
    "markdown": _markdown,
    "latex": _latex,
}


def _unrounded_rows(report: Report) -> Iterator[list[Cell]]:
    for system, estimates in report.systems.items():
        for name, estimate in estimates.items():
            numbers = (estimate.value, *(estimate.interval or (None, None)), estimate.p_value)
            yield [system, name, *numbers, report.baseline, report.metrics[name], report.signature]


def _headings(report: Report) -> list[str]:
    return ["System", *map(heading, report.metrics)]


def _rows(report: Report) -> Iterator[list[Cell]]:
    for system in report.systems:
        figures = (figure(report, system, name) for name in report.metrics)
        yield [system, *(f"{value}{marks}\n{interval}" for value, marks, interval in figures)]


def _small_print(report: Report) -> list[str]:
    return [*notes(report), *(f"{title}: {signature}" for title, signature in signatures(report).items())]
