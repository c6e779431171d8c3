"""A LaTeX table in which text is never read as commands. It needs the packages booktabs and graphicx."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO

from redaction.files.cells import Cell, cell_text

_ESCAPES = str.maketrans(
    {chr(code): " " for code in (*range(0x20), *range(0x7F, 0xA0))}
    | {mark: f"\\{mark}" for mark in "#$%&_{}"}
    # After a line break, LaTeX would take these two for its options.
    | {"[": "{[}", "*": "{*}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar\allowbreak{}",
        "–": "--",
        "†": r"\dag{}",
        "↑": r"$\uparrow$",
        "↓": r"$\downarrow$",
    }
)
_SHRINK_TO_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"


def write_latex(
    stream: BinaryIO, columns: Sequence[str], rows: Iterable[Sequence[Cell]], *, notes: Sequence[str] = ()
) -> None:
    """The first column is set left and the rest centred. `notes` follow the table in small print."""

    def write(*lines: str) -> None:
        stream.writelines(f"{line}\n".encode(errors="replace") for line in lines)

    write(r"% \usepackage{booktabs,graphicx}", r"\begin{table*}", r"\centering", _SHRINK_TO_FIT)
    write(rf"\begin{{tabular}}{{l{'c' * (len(columns) - 1)}}}", r"\toprule", _row(columns), r"\midrule")
    for row in rows:
        write(_row(row))
    write(r"\bottomrule", r"\end{tabular}}")
    if notes:
        write(r"\par\smallskip\raggedright\footnotesize", *(rf"{note.translate(_ESCAPES)}\par" for note in notes))
    write(r"\end{table*}")


def _row(cells: Sequence[Cell]) -> str:
    return " & ".join(map(_cell, cells)) + r" \\"


def _cell(cell: Cell) -> str:
    lines = [line.translate(_ESCAPES) for line in cell_text(cell).splitlines()]
    return "".join(lines) if len(lines) < 2 else r"\begin{tabular}[t]{@{}c@{}}" + r"\\".join(lines) + r"\end{tabular}"
