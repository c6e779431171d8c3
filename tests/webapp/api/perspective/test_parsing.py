import json

from hypothesis import given
from hypothesis import strategies as st

from webapp.api.perspective.messages import TextEntry
from webapp.api.perspective.parsing import parse


@given(st.text("a:,}]'\"\\ \n"))
def test_loose_json_leaves_what_is_in_a_string_alone(text):
    single_quoted = text.replace("\\", "\\\\").replace("'", "\\'")
    assert parse(f"{{text: {json.dumps(text)},}}".encode(), TextEntry).text == text
    assert parse(f"{{'text': '{single_quoted}'}}".encode(), TextEntry).text == text
