"""Choosing a system on the command line."""

import os

from redaction.systems import SYSTEMS


def test_the_help_lists_every_system(rephrain):
    shown = rephrain("rewrite", "--help").stdout
    assert [name for name in SYSTEMS if f" {name}: " not in shown] == []


def test_the_table_warns_of_an_output_that_the_gate_would_drop(rephrain):
    done = rephrain("rewrite", "-", "--system", "copy", stdin="This damn bus is late again")
    assert "Warning: It still" in done.stdout
    assert "1 comment: 1 warned." in done.stderr


def test_prepare_loads_every_system_that_it_is_given(rephrain):
    environment = os.environ | {"REPHRAIN_RESTRICTED_WORDS": "absent.txt"}
    assert "ready" in rephrain("prepare", "--system", "copy", env=environment).stderr
    done = rephrain("prepare", "--system", "copy", "--system", "remove", env=environment)
    assert (done.returncode, "absent.txt" in done.stderr) == (1, True)


def test_prepare_refuses_an_unknown_system(rephrain):
    done = rephrain("prepare", "--system", "rges", "--system", "shout")
    assert (done.returncode, "no system named 'shout'" in done.stderr) == (1, True)
