"""The layouts that platforms export."""

import json

import pytest

from redaction.files import ChoiceError, Choices, open_table, stream_comments


def youtube(text):
    return {"id": text, "snippet": {"textDisplay": f"<b>{text}</b>", "textOriginal": text}}


def listing(*children):
    return {"kind": "Listing", "data": {"children": list(children)}}


def reddit(text, replies=""):
    return {"kind": "t1", "data": {"body": text, "replies": replies, "all_awardings": []}}


THREADS = [
    {"snippet": {"topLevelComment": youtube("one")}, "replies": {"comments": [youtube("two")]}},
    {"snippet": {"topLevelComment": youtube("three")}},
]
TEXTS = ["one", "two", "three"]
EXPORTS = {
    "WordPress": [{"content": {"rendered": text}, "_links": {"children": [{"href": "/c"}]}} for text in TEXTS],
    "YouTube": {"items": THREADS},
    "YouTube's pages": [{"items": THREADS[:1]}, {"items": THREADS[1:]}],
    "Reddit": listing(reddit("one", listing(reddit("two", listing(reddit("three")))))),
    "a Reddit post": [listing({"kind": "t3", "data": {"selftext": "one"}}), listing(reddit("two"), reddit("three"))],
    "Facebook's download": {"comments_v2": [{"data": [{"comment": {"comment": text}}]} for text in TEXTS]},
    "Graph": {"data": [{"message": "one", "comments": {"data": [{"message": "two"}]}}, {"message": "three"}]},
    "a Graph post": {"message": "one", "comments": {"data": [{"message": "two"}, {"message": "three"}]}},
    "Telegram's chats": {"chats": {"list": [{"name": "a", "messages": [{"text": text} for text in TEXTS]}]}},
    "replies under another name": [{"body": "one", "childComments": [{"text": "two"}]}, {"body": "three"}],
    "replies by id": [{"text": "one", "replies": {"r1": {"text": "two"}, "r2": {"text": "three"}}}],
    "an unused usual name": [{"text": None, "content": text} for text in TEXTS],
}


@pytest.mark.parametrize("name", EXPORTS)
def test_nested_comments_and_their_replies_are_rows(read, name):
    assert read("a.json", json.dumps(EXPORTS[name])) == TEXTS


def test_replies_are_rows_in_json_lines_too(read):
    assert read("a.ndjson", "\n".join(map(json.dumps, THREADS))) == TEXTS


def test_a_reply_shares_its_parents_dotted_columns(save):
    table = open_table(save("a.json", json.dumps(THREADS)))
    assert [row["snippet.topLevelComment.id"] for row in table.rows()] == TEXTS
    assert [comment.text for comment in table.comments("textDisplay")] == [f"<b>{text}</b>" for text in TEXTS]


def test_a_field_is_still_found_by_its_outer_name(read):
    assert read("a.json", json.dumps(EXPORTS["WordPress"]), "content") == TEXTS


def test_replies_with_no_usual_name_are_rows(read):
    assert read("a.json", '[{"said": "one", "replies": [{"said": "two"}]}]', "said") == ["one", "two"]


def test_a_dotted_key_and_a_nested_one_both_survive(save):
    (row,) = open_table(save("a.jsonl", '{"text": "one", "a.b": 1, "a": {"b": 2}}')).rows()
    assert row == {"text": "one", "a.b": 1, "a.b (2)": 2}


def test_other_lists_stay_cells_and_are_named_if_they_say_more(save):
    message = {"text": "Look here", "text_entities": [{"text": "here"}], "attachments": [{"text": "You fool"}]}
    table = open_table(save("a.jsonl", json.dumps(message)))
    assert (list(table.rows()), table.reading.left_out) == ([message], ["the texts inside 'attachments'"])


def test_one_of_several_lists_can_be_chosen(save):
    table = open_table(
        save("a.json", '{"posts": [{"text": "one"}], "notes": [{"text": "two"}]}'), choices=Choices("notes")
    )
    assert (list(table.rows()), table.reading.left_out) == ([{"text": "two"}], ["the list 'posts'"])


REVIEW = {"id": 1, "verdict": "Watch your back", "replies": [{"text": "two", "replies": [{"text": "three"}]}]}


@pytest.mark.parametrize(("name", "content"), [("a.json", [REVIEW]), ("a.json", REVIEW), ("a.jsonl", REVIEW)])
def test_a_parent_with_words_under_another_name_is_asked_about(save, read, name, content):
    path = save(name, json.dumps(content))
    with pytest.raises(ChoiceError, match="could be a comment too, in 'verdict'"):
        open_table(path).comments()
    with path.open("rb") as stream, pytest.raises(ChoiceError, match="'verdict'"):
        list(stream_comments(stream.fileno(), name=name, suffix=path.suffix))
    assert "'verdict'" in open_table(path, choices=Choices(is_preview=True)).reading.doubts[0]
    assert read(name, json.dumps(content), "verdict") == ["Watch your back", "two", "three"]
    assert read(name, json.dumps(content), "text") == ["two", "three"]
    assert "Left out: the texts inside 'verdict'." in open_table(path).account("text")


@pytest.mark.parametrize("others", [{}, {"body": "A summary"}])
def test_replies_go_under_the_chosen_field_of_their_parent(read, others):
    assert read("a.json", json.dumps([REVIEW | {"verdict": "one"} | others]), "Verdict") == TEXTS


def test_a_nested_field_answers_to_its_outer_name_without_being_a_column(save):
    items = [{"text": "one", "by": {"id": 1}, "replies": [{"text": "two"}]}, {"text": "three"}]
    first, _, last = (comment.row for comment in open_table(save("a.json", json.dumps(items))).comments())
    assert (first["by"], first.get("by"), "by" in first) == ({"id": 1}, {"id": 1}, True)
    assert (first["replies"], last["by"], first.get("absent", 0)) == ([{"text": "two"}], None, 0)
    assert json.loads(json.dumps(first)) == {"text": "one", "by.id": 1}
    with pytest.raises(KeyError):
        first["absent"]
