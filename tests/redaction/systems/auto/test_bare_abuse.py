import pytest

from redaction import Category
from redaction.systems.auto.bare_abuse import is_name_calling
from tests.redaction.marked import marked


@pytest.mark.parametrize("text", ["You're such an [idiot].", "@kim what a [clown] lol", "This guy is a [moron]!"])
def test_name_calling(text):
    assert is_name_calling(marked(text, Category.INSULT))


@pytest.mark.parametrize(
    "text", ["This is [stupid].", "You [idiot], it is upside down.", "I am an [idiot].", "[Fucking ridiculous]."]
)
def test_an_insult_that_comes_with_a_point(text):
    assert not is_name_calling(marked(text, Category.INSULT))
