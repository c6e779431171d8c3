from hypothesis import example, given
from hypothesis import strategies as st

from webapp.batches.intake import create_from_texts
from webapp.core.fields import from_stored, to_stored


@given(st.text(st.characters() | st.sampled_from("\0\ud800\udfff\uffff0d")))
@example("\uffff0000")
def test_any_text_is_storable_and_comes_back(text):
    stored = to_stored(text)
    assert b"\0" not in stored.encode()
    assert from_stored(stored) == text


def test_odd_text_survives_the_database(moderator):
    odd = "a\0b \ud83d\ude00 \uffff"
    comments = create_from_texts(moderator, [odd]).comments
    comments.update(cells={odd: [odd], "a": 1})
    assert comments.get().text == odd
    assert list(comments.get().cells.items()) == [(odd, [odd]), ("a", 1)]
