import json


def test_every_value_is_kept_exactly(export):
    row = {"text": "=a\0b \ud83d \u2028 é", "tags": ["x", 1]}
    lines = export("jsonl", ["id", "text", "tags"], [row | {"unwanted": 1}]).read_text().splitlines()
    assert [json.loads(line) for line in lines] == [{"id": None} | row]
