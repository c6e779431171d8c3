import socket

import pytest
from django.core.management import call_command

from redaction.errors import ConfigError
from webapp.jobs.celery_worker import run_worker
from webapp.serving import run_site


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(ConfigError, match="Try another --port"):
        run_site(*taken.getsockname())


def test_a_worker_without_redis_says_what_is_missing():
    with pytest.raises(ConfigError, match="REDIS_URL"):
        run_worker(1)


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out
