from io import BytesIO

import pytest

from redaction.files.writers.latex import write_latex


def lines(rows, notes=()):
    stream = BytesIO()
    write_latex(stream, ["name", "score ↑"], rows, notes=notes)
    return stream.getvalue().decode().splitlines()


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("50% & $5 #1 a_b", r"50\% \& \$5 \#1 a\_b"),
        ("^^5c~", r"\textasciicircum{}\textasciicircum{}5c\textasciitilde{}"),
        ("[1cm]*", "{[}1cm]{*}"),
        ("nul\0 \ud83d", "nul  ?"),
    ],
)
def test_text_is_never_a_command(text, escaped):
    written = lines([[text, 1.5]], notes=[text])
    assert rf"{escaped} & 1.5 \\" in written
    assert rf"{escaped}\par" in written


def test_a_cell_of_two_lines_is_stacked():
    written = lines([["a", "1.5\n(1–2)"]])
    assert r"name & score $\uparrow$ \\" in written
    assert r"a & \begin{tabular}[t]{@{}c@{}}1.5\\(1--2)\end{tabular} \\" in written
