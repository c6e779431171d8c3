import pytest

from tests.annotation.factories import open_study
from tests.webapp.conftest import signed_in  # noqa: F401
from tests.webapp.factories import make_user
from webapp.accounts.roles import Role


@pytest.fixture
def researcher(db):
    return make_user(Role.RESEARCHER)


@pytest.fixture
def web(signed_in, researcher):  # noqa: F811
    """A browser in which the researcher is signed in."""
    return signed_in(researcher)


@pytest.fixture
def study(researcher):
    """Open, with four distinct outputs and no attention checks."""
    return open_study(researcher)
