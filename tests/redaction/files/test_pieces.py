import csv
import io
import json

import pytest

from redaction.files import open_table


def as_csv(cell):
    content = io.StringIO()
    csv.writer(content).writerows([["Comment ID", "Comment Text"], ["c1", cell]])
    return content.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        ["Watch ", {"type": "bold", "text": "your"}, " back"],
        [{"type": "text_link", "text": "Watch your", "href": "https://example.org"}, " back"],
        {"runs": [{"text": "Watch your"}, {"emoji": {"id": "x"}}, {"text": " back"}]},
        ["Watch", "your", "back"],
    ],
)
def test_text_in_pieces_is_joined(read, text):
    assert read("a.json", json.dumps({"messages": [{"text": text}]})) == ["Watch your back"]


@pytest.mark.parametrize(
    "cell",
    [
        r'{"text":"@ann","mention":{"externalChannelId":"UCx7Qm2-Lp9aVt4_Ke8RzB1w"}},{"text":"\n"},{"text":"fool"}',
        r'{"takeoutSegments":[{"text":"@ann\n"},{"text":"fool"}]}',
        r'{"text":"@ann\n","videoLink":{"externalVideoId":"a1B2c3D4e-_","startTimeSeconds":7}},'
        r'{"emoji":{"customEmojiUrl":"https://example.org/e"}},{"text":"fool","bold":true}',
        r'["@ann\n",{"type":"text_link","text":"fool","href":"https://example.org"}]',
    ],
)
def test_pieces_in_a_cell_are_joined(read, cell):
    assert read("a.csv", as_csv(cell)) == ["@ann\nfool"]


@pytest.mark.parametrize("text", [[{"blocks": "You fool"}], [1, 2], {}])
def test_other_json_is_reported_and_never_checked(read, text):
    assert read("a.jsonl", json.dumps({"text": text}) + '\n{"text": "two"}') == [None, "two"]


@pytest.mark.parametrize(
    "cell",
    [
        '{"text":"Hello","ps":"fool"}',
        '{"text":"Hello","link":{"a":"you fool"}}',
        '{"text":"Hello","type":"you.fool"}',
        '{"text":"Hello","href":"you-fool"}',
        '{"text":"Hello","you":{"utter":"fool"}}',
        '{"text":"Hello","you-fool":{}}',
        '{"text":"Hello","mention":{"externalChannelId":"you-fool"}}',
        '{"emoji":true,"you-fool":true}',
        '{"value":"Hello"}',
        '{"fool": 1}',
    ],
)
def test_json_that_no_platform_writes_is_checked_whole(save, cell):
    (comment,) = open_table(save("a.csv", as_csv(cell))).comments()
    assert (comment.text, comment.row["Comment Text"], comment.problem) == (cell, cell, None)


@pytest.mark.parametrize("cell", ['{"text":"hi"} is what a fool sends', '{"text":"you fool","text":"hi"}', "[1]", "{}"])
def test_a_comment_that_only_resembles_pieces_stays_as_typed(read, cell):
    assert read("a.csv", as_csv(cell)) == [cell]


def test_a_json_string_is_always_the_authors_own(read):
    assert read("a.jsonl", json.dumps({"text": '{"text": "hi"}'})) == ['{"text": "hi"}']
