from functools import partial

import pytest

from redaction.errors import ConfigError
from webapp import environment


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (partial(environment.positive_number, default=1), "many"),
        (partial(environment.positive_number, default=1), "0"),
        (environment.flag, "yes"),
        (environment.origin, "example.org"),
        (environment.origin, "https://example.org/rephrain"),
        (environment.time_zone, "Mars/Olympus"),
    ],
)
def test_a_wrong_value_names_its_variable(monkeypatch, read, value):
    monkeypatch.setenv("REPHRAIN_SETTING", value)
    with pytest.raises(ConfigError, match="REPHRAIN_SETTING"):
        read("REPHRAIN_SETTING")


def test_a_wrong_url_is_not_repeated_because_it_may_hold_a_password(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "mysql://user:hunter2@localhost/db")
    with pytest.raises(ConfigError, match="postgresql://") as raised:
        environment.url("DATABASE_URL", "postgresql")
    assert "hunter2" not in str(raised.value)


def test_the_secret_is_made_once_and_is_private(tmp_path):
    path = tmp_path / "secret_key"
    secret = environment.stored_secret(path)
    assert len(secret) >= 50
    assert environment.stored_secret(path) == secret
    assert path.stat().st_mode & 0o077 == 0
