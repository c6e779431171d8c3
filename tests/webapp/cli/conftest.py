import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def command():
    return Path(sys.executable).with_name("rephrain")


@pytest.fixture
def rephrain(command, tmp_path):
    """Run the real command in an empty folder."""

    def rephrain(*arguments, stdin="", env=None):
        return subprocess.run(
            [command, *arguments], input=stdin, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=900
        )

    return rephrain
