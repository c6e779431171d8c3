import os
import secrets
import subprocess

import pytest
from django.core.management import call_command
from django.core.management.base import SystemCheckError

from tests.webapp.end_to_end.processes import REPHRAIN, free_port
from webapp.core.safety import shared_problems, web_problems

PUBLIC = {"PUBLIC_URL": "https://rephrain.example.org", "USES_HTTPS": True}
NO_ADDRESS = {"PUBLIC_URL": "", "USES_HTTPS": False}


@pytest.fixture
def server(settings):
    """Makes the settings those of a safe server, and then changes some."""

    def change(**changes):
        key = secrets.token_hex(32)
        safe = {"DATABASE_URL": "postgresql://rephrain:8f1c2e7a@db/rephrain", "REDIS_URL": "redis://cache/0"}
        for name, value in (safe | PUBLIC | {"SECRET_KEY": key, "GIVEN_SECRET_KEY": key} | changes).items():
            setattr(settings, name, value)

    return change


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"DEBUG": True}, "REPHRAIN_DEBUG"),
        ({"GIVEN_SECRET_KEY": ""}, "REPHRAIN_SECRET_KEY is not set"),
        ({"SECRET_KEY": "hunter2"}, "REPHRAIN_SECRET_KEY is weak"),
        ({"SECRET_KEY": "ab" * 40}, "REPHRAIN_SECRET_KEY is weak"),
        (NO_ADDRESS, "REPHRAIN_URL"),
        ({"PUBLIC_URL": "http://rephrain.example.org", "USES_HTTPS": False}, "REPHRAIN_URL"),
        ({"REDIS_URL": ""}, "REDIS_URL is not set"),
        ({"DATABASE_URL": ""}, "DATABASE_URL is not set"),
        ({"DATABASE_URL": "postgresql://rephrain:change-me@localhost/rephrain"}, "password in DATABASE_URL"),
        ({"DATABASE_URL": "postgresql://rephrain:PASSWORD@db/rephrain"}, "password in DATABASE_URL"),
        ({"REDIS_URL": "redis://:changeme@cache/0"}, "password in REDIS_URL"),
        ({"METRICS_TOKEN": "hunter2"}, "REPHRAIN_METRICS_TOKEN"),
    ],
)
def test_an_unsafe_setting_is_named(server, changes, named):
    server(**changes)
    (problem,) = web_problems("0.0.0.0")
    assert named in problem
    assert "hunter2" not in problem


@pytest.mark.parametrize(
    ("host", "changes"),
    [
        ("0.0.0.0", {}),
        ("0.0.0.0", {"PUBLIC_URL": "http://localhost:8000", "USES_HTTPS": False}),
        ("127.0.0.1", {**NO_ADDRESS, "GIVEN_SECRET_KEY": "", "DATABASE_URL": "postgresql://a:postgres@localhost/a"}),
        ("0.0.0.0", {**NO_ADDRESS, "DEBUG": True, "DATABASE_URL": "", "REDIS_URL": ""}),
    ],
)
def test_a_safe_server_a_local_trial_and_embedded_mode_may_start(server, host, changes):
    server(**changes)
    assert list(web_problems(host)) == []


def test_a_worker_needs_only_the_two_urls(server):
    server(GIVEN_SECRET_KEY="")
    assert list(shared_problems()) == []


def test_the_deployment_check_says_the_same(server):
    server(GIVEN_SECRET_KEY="")
    with pytest.raises(SystemCheckError, match="REPHRAIN_SECRET_KEY is not set"):
        call_command("check", "--deploy")


@pytest.mark.parametrize("command", ["serve", "worker", "sweeper"])
def test_each_process_refuses_and_names_every_problem(command):
    unsafe = {"REDIS_URL": f"redis://127.0.0.1:{free_port()}/0", "REPHRAIN_DEBUG": "1"}
    run = subprocess.run([*REPHRAIN, command], env=os.environ | unsafe, capture_output=True, text=True, timeout=100)
    (line,) = run.stderr.splitlines()
    assert run.returncode == 1
    assert "DATABASE_URL is not set" in line
    assert "REPHRAIN_DEBUG" in line
