import json

import pytest

from tests.annotation.ratings_tables import as_csv, rated
from tests.webapp.cli.conftest import command, rephrain  # noqa: F401

TABLE = as_csv(
    rated(1, "[red]rges\x1b", "445", "454"), rated(2, "[red]rges\x1b", "221", "555"), rated(1, "b", "111", "555")
)


@pytest.fixture
def ratings(rephrain, tmp_path):  # noqa: F811
    def run(table, *options):
        (tmp_path / "ratings.csv").write_text(table)
        return rephrain("ratings", "ratings.csv", *options)

    return run


def test_json_from_a_pipe(rephrain):  # noqa: F811
    summary = json.loads(rephrain("ratings", "-", "--format", "json", stdin=TABLE).stdout)
    system = summary["systems"]["[red]rges\x1b"]
    assert (system["items"], system["content"], system["accuracy"], system["success"]) == (2, 3, 1, 0.5)
    assert system["success_ci"] == pytest.approx([0.095, 0.905], abs=0.001)
    assert list(summary["alpha"]) == ["content", "grammar"]


def test_the_readable_table_keeps_names_as_text(ratings):
    shown = ratings(TABLE).stdout
    for words in (r"[red]rges\x1b", "50.0%", "3 people", "Krippendorff", "p = 1.000"):
        assert words in " ".join(shown.split())


def test_fewer_judges_than_three_get_advice(ratings):
    table = as_csv(rated(1, "a", "44", "44"))
    assert "--judges" in ratings(table).stderr
    assert "100.0\\%" in ratings(table, "--judges", "2", "--format", "latex").stdout


def test_a_fault_is_one_line(ratings):
    done = ratings(as_csv(rated(1, "a", "447", "444")))
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "rephrain: ratings.csv, line 4: content is '7', but must be a whole number from 1 to 5.\n"
