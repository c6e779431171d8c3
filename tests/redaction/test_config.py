from pathlib import Path

import pytest

from redaction import Config, ConfigError


def test_settings_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("REPHRAIN_MAX_COMMENT_CHARS", "500")
    monkeypatch.setenv("REPHRAIN_CACHE", "elsewhere")
    config = Config.from_env()
    assert (config.max_comment_chars, config.cache) == (500, Path("elsewhere"))


@pytest.mark.parametrize(
    ("name", "value"),
    [("REPHRAIN_DEVICE", "gpu"), ("REPHRAIN_MAX_COMMENT_CHARS", "lots"), ("REPHRAIN_MAX_COMMENT_CHARS", "0")],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ConfigError, match=name):
        Config.from_env()
