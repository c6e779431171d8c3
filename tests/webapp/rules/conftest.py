import pytest

from webapp.rules import engine as site


@pytest.fixture(autouse=True)
def _models_loaded_once(engine, monkeypatch):
    monkeypatch.setattr(site, "shared_engine", lambda: engine)
