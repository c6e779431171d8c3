import csv
import io

from annotation.reports.summary import WRITERS
from tests.annotation.ratings_tables import as_csv, declined, figures_of, rated

NAME = r"=r_g&s\input"


def written(file_format):
    stream = io.BytesIO()
    WRITERS[file_format](
        stream, figures_of(as_csv(rated(1, NAME, "445", "555", judge_kind="model"), declined(2, NAME)))
    )
    return stream.getvalue().decode("utf-8-sig")


def test_csv_is_unrounded_and_says_who_judged():
    [row] = csv.DictReader(io.StringIO(written("csv")))
    assert (row["system"], float(row["content"]), row["success"]) == (f"'{NAME}", 13 / 3, "0.5")
    assert (row["person_judges"], row["model_judges"], row["content_low"]) == ("0", "3", "")


def test_latex_escapes_names_and_says_who_judged():
    table = written("latex")
    assert r"=r\_g\&s\textbackslash{}input & 2 & 4.33 & 5.00" in table
    assert r"50.0\%" in table
    assert "by 3 models" in table
    assert r"\input" not in table
