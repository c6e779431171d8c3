from hypothesis import given
from hypothesis import strategies as st

from redaction.text.diff import DiffPiece, word_diff


def test_a_replaced_phrase_is_one_change():
    assert word_diff("It is a load of junk today", "It is not very good today") == [
        DiffPiece("kept", "It is "),
        DiffPiece("removed", "a load of junk"),
        DiffPiece("added", "not very good"),
        DiffPiece("kept", " today"),
    ]


@given(st.text("ab .'\n👍"), st.text("ab .'\n👍"))
def test_the_pieces_rebuild_both_texts(source, rewrite):
    pieces = word_diff(source, rewrite)
    assert "".join(piece.text for piece in pieces if piece.kind != "added") == source
    assert "".join(piece.text for piece in pieces if piece.kind != "removed") == rewrite
