import pytest

from tests.webapp.api.calls import FORUM, Caller
from webapp.api.keys import create_key


@pytest.fixture
def forum(db):
    """A forum's server, with a secret key."""
    return Caller(create_key("The forum")[1])


@pytest.fixture
def visitor(db):
    """A browser on one of the forum's pages, with a publishable key."""
    return Caller(create_key("The box", origin=FORUM)[1], Origin=FORUM)
