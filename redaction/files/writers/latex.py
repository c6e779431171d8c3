"""A LaTeX table in which any text compiles and none is a command. It needs the packages booktabs and graphicx."""

import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO
from unicodedata import category, normalize

from anyascii import anyascii

from redaction.files.cells import Cell, cell_text

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma sigma tau upsilon "
    "varphi chi psi omega epsilon phi mu Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
_SIGNS = "uparrow downarrow rightarrow leftarrow leftrightarrow leq geq neq approx infty in ell nabla partial sum surd"
_MATHEMATICS = dict(zip("αβγδεζηθικλμνξπρςστυφχψωϵϕµΓΔΘΛΞΠΣΥΦΨΩ", _GREEK.split(), strict=True))
_MATHEMATICS |= dict(zip("↑↓→←↔≤≥≠≈∞∈ℓ∇∂∑√", _SIGNS.split(), strict=True))
# pdfLaTeX stops at any other character, unless the paper loads fonts for it.
_NOT_IN_ITS_FONTS = re.compile(f"[^\0-\u017f–—‘’“”†‡•…€™{''.join(_MATHEMATICS)}]|[«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ]")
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
    }
    | {sign: rf"$\{command}$" for sign, command in _MATHEMATICS.items()}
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
        write(r"\par\smallskip\raggedright\footnotesize", *(rf"{_escaped(note)}\par" for note in notes))
    write(r"\end{table*}")


def _row(cells: Sequence[Cell]) -> str:
    return " & ".join(map(_cell, cells)) + r" \\"


def _cell(cell: Cell) -> str:
    lines = [_escaped(line) for line in cell_text(cell).splitlines()]
    return "".join(lines) if len(lines) < 2 else r"\begin{tabular}[t]{@{}c@{}}" + r"\\".join(lines) + r"\end{tabular}"


def _escaped(text: str) -> str:
    return _NOT_IN_ITS_FONTS.sub(lambda found: _spelled(found[0]), normalize("NFC", text)).translate(_ESCAPES)


def _spelled(character: str) -> str:
    """In Latin letters, or else by its number, so that two names stay apart."""
    if category(character) == "Cs":
        return "?"
    is_unseen = category(character) in ("Cf", "Mn")
    return anyascii(character) or ("" if is_unseen else f"(U+{ord(character):04X})")
