import pytest

from redaction.files import cell_text


@pytest.mark.parametrize(
    ("cell", "text"),
    [(None, ""), (" as typed\n", " as typed\n"), (0, "0"), (1.5, "1.5"), (False, "false"), (["é"], '["é"]')],
)
def test_any_cell_has_a_text(cell, text):
    assert cell_text(cell) == text
