import subprocess
from io import BytesIO

import pytest

from redaction.files.writers.latex import write_latex
from tests.webapp.end_to_end.processes import program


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
        ("α=0.5 Δ≤2", r"$\alpha$=0.5 $\Delta$$\leq$2"),
        ("cafe\u0301 Łódź «Þ»", r"café Łódź \textless{}\textless{}Th\textgreater{}\textgreater{}"),
        ("модель ＼ \ue000", r"model' \textbackslash{} (U+E000)"),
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


def test_every_character_compiles(tmp_path):
    codes = [*range(0x2800), *range(0x2800, 0x20000, 97)]
    rows = [["".join(map(chr, codes[start : start + 40])), 1] for start in range(0, len(codes), 40)]
    tables = ("\n".join(lines([row], notes=row[:1])) + r"\clearpage" for row in rows)
    paper = [r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}", *tables, r"\end{document}"]
    (tmp_path / "paper.tex").write_text("\n".join(paper))
    command = [program("pdflatex", "texlive-latex-recommended"), "-halt-on-error", "-draftmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1000:]
