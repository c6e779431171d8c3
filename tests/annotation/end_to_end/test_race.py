import json
import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from annotation.reports.summary import as_dict
from tests.annotation.ratings_tables import figures_of
from tests.webapp.end_to_end.processes import postgresql


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_thirty_racing_judges_leave_exactly_three_ratings_on_every_output(database, tmp_path):
    with postgresql(tmp_path / "postgresql.log") if database == "postgresql" else nullcontext("") as url:
        environment = {"DJANGO_SETTINGS_MODULE": "webapp.settings", "REPHRAIN_HOME": str(tmp_path), "DATABASE_URL": url}
        command = [sys.executable, "-m", "tests.annotation.end_to_end.race"]
        report = json.loads(
            subprocess.check_output(command, cwd=Path(__file__).parents[3], env=os.environ | environment)
        )
    assert (report["database"], report["judges"]) == (database, 30)
    assert [len(set(judges)) for judges in report["judges_by_output"]] == [3] * 30
    assert sum(map(len, report["judges_by_output"])) == 90
    assert report["stored"] == report["confirmed"]
    assert report["replies"]["is saved."] == len(report["stored"])
    assert report["replies"]["was already saved, and counts once."] > 0
    assert as_dict(figures_of(report["ratings_table"])) == report["summary"]
    assert "The 90 ratings came from" in report["method"]
