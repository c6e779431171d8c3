import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.webapp.end_to_end.processes import postgresql


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_racing_threads_make_one_item_one_decision_and_one_webhook_each(database, tmp_path):
    with postgresql(tmp_path / "postgresql.log") if database == "postgresql" else nullcontext("") as url:
        environment = {"DJANGO_SETTINGS_MODULE": "webapp.settings", "REPHRAIN_HOME": str(tmp_path), "DATABASE_URL": url}
        command = [sys.executable, "-m", "tests.webapp.moderation.end_to_end.race"]
        printed = subprocess.check_output(command, cwd=Path(__file__).parents[4], env=os.environ | environment)
    assert printed.decode().strip() == database
