import pytest

from tests.webapp.factories import make_user
from webapp.accounts.roles import Role


@pytest.fixture
def researcher(db):
    return make_user(Role.RESEARCHER)


@pytest.fixture
def web(signed_in, researcher):
    return signed_in(researcher)
