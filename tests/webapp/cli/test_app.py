import os
from importlib.metadata import version

import pytest


def test_version(rephrain):
    assert rephrain("--version").stdout == f"rephrain {version('rephrain')}\n"


def test_help_names_every_command_and_gives_examples(rephrain):
    shown = rephrain("--help").stdout
    for word in ("check", "rewrite", "ratings", "prepare", "serve", "worker", "manage", "train", "Examples"):
        assert word in shown


def test_manage_passes_every_option_to_django(rephrain, tmp_path):
    done = rephrain("manage", "migrate", "--help", env=os.environ | {"REPHRAIN_HOME": str(tmp_path)})
    assert "--fake-initial" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "missing.csv"], "missing.csv can't be read"),
        (["check", "-", "--input-format", "csv"], "no text column"),
        (["check", "-", "--input-format", "csv", "--column", "review"], "no column 'review'"),
        (["check", "-", "--input-format", "xlsx"], "not a readable Excel workbook"),
        (["rewrite", "-", "--system", "unheard-of"], "unheard-of"),
    ],
)
def test_an_error_is_one_line_that_names_its_cause(rephrain, arguments, cause):
    done = rephrain(*arguments, stdin="id,remark\n1,Thanks\n")
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    assert cause in line
