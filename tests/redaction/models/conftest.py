import pytest
from huggingface_hub import close_session, constants

from tests.redaction.models.hub_server import Hub, serving


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """The client talks to this alone, and its cache is empty."""
    with serving(Hub()) as hub:
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        close_session()
        yield hub
    close_session()
