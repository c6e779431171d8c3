import json

import pytest

from redaction.errors import InputError

OBJECTS = [{"id": 1, "text": "one"}, {"id": 2, "text": "two"}]


@pytest.mark.parametrize(
    "document",
    [
        OBJECTS,
        ["one", "two"],
        {"results": ["one", "two"]},
        {"comments": ["one", "two"], "tags": ["news"]},
        {"message": "OK", "data": {"users": [{"name": "a"}], "items": OBJECTS}},
        {"a1": {"text": "one"}, "b2": {"text": "two"}},
        {"comments": {"a1": {"text": "one"}, "b2": {"text": "two"}}},
        {"columns": ["id", "text"], "index": [0, 1], "data": [[1, "one"], [2, "two"]]},
        {"headers": ["body"], "rows": [["one"], ["two"]]},
        [[OBJECTS[0]], [OBJECTS[1]]],
        {"id": {"0": 1, "1": 2}, "text": {"0": "one", "1": "two"}},
    ],
)
def test_the_comments_are_found_however_they_are_wrapped(read, document):
    assert read("a.json", json.dumps(document, indent=2)) == ["one", "two"]


@pytest.mark.parametrize(
    "document",
    [
        {"id": 1, "text": "one", "replies": [{"text": "two"}]},
        {"body": "one", "comments": ["two"]},
        {"message": "one", "replies": [{"body": "two"}]},
        {"message": "OK", "post": {"text": "one", "replies": [{"text": "two"}]}},
    ],
)
def test_a_comment_is_read_along_with_its_replies(read, document):
    assert read("a.json", json.dumps(document)) == ["one", "two"]


def test_one_object_is_one_comment(read):
    assert read("a.json", '{"text": "one", "tags": ["news"]}') == ["one"]


def test_json_lines_saved_as_json_are_read(read):
    assert read("a.json", "\n".join(map(json.dumps, OBJECTS))) == ["one", "two"]


def test_an_item_that_is_no_comment_is_reported_alone(read):
    assert read("a.json", '["one", [2], "three"]') == ["one", None, "three"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[\n"one",\n"tw', "not valid JSON at line 3, column 1"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        (json.dumps({"posts": OBJECTS, "replies": OBJECTS}), "several lists .* 'posts', 'replies'"),
    ],
)
def test_a_broken_or_ambiguous_document_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read("a.json", content)
