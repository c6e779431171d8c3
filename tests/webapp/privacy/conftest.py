import pytest

from tests.webapp.api.conftest import forum, receiver  # noqa: F401


@pytest.fixture
def web(signed_in, admin):
    """A browser in which the admin is signed in."""
    return signed_in(admin)
