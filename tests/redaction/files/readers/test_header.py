import pytest

from redaction.errors import InputError
from redaction.files import NO_HEADER, Choices, open_table

THREAT = "Watch your back tonight."


@pytest.mark.parametrize("first", [THREAT, "Drop dead", "Well, drop dead", "Why are you alive?", "Die!"])
@pytest.mark.parametrize("others", [["Thanks", "Late again"], ["Thanks, message", "Late, again"], []])
def test_a_comment_in_the_first_row_is_no_header(save, first, others):
    table = open_table(save("a.csv", "\n".join([first, *others])))
    assert [comment.text for comment in table.comments()] == [first, *others]
    assert table.account() == ["Reading the file with no header row."]


@pytest.mark.parametrize(
    "content",
    [
        "1,post,Drop dead\n2,post,Thanks\n",
        "2024-03-01;Comment;Drop dead\n2024-03-02;Question;Thanks\n",
        "ann,Comment,Drop dead.\nbob,Comment,Thanks\n",
    ],
)
def test_several_columns_with_no_header_are_numbered(read, content):
    with pytest.raises(InputError, match="no text column: none of 'column 1', 'column 2', 'column 3'"):
        read("a.csv", content)
    assert [text.rstrip(".") for text in read("a.csv", content, "3")] == ["Drop dead", "Thanks"]


def test_a_label_like_a_usual_name_does_not_make_its_row_the_header(save):
    table = open_table(save("a.csv", f"Who,1. Type,2. Tell us\nann,Message,{THREAT}\nbob,Praise,Thanks\n"))
    assert (table.columns, table.row_count) == (["Who", "1. Type", "2. Tell us"], 2)


@pytest.mark.parametrize("heading", ["What should we do better?", "Please tell us what you think."])
def test_a_sentence_is_the_header_if_it_is_asked_for_by_name(read, heading):
    assert read("a.csv", f"{heading}\nMore buses\n", heading) == ["More buses"]


def test_what_stands_above_the_header_is_named(save):
    assert open_table(save("a.csv", "Forum export\nMarch\n\nid,text,body\n1,one,two\n")).account() == [
        "Reading the file with the header in row 4, the comments in the column 'text'.",
        "Not checked, though named like comments: 'body'.",
        "Left out: lines 1 to 2, above the header ('Forum export', 'March').",
    ]


@pytest.mark.parametrize(("row", "texts"), [(NO_HEADER, ["text", "body", "one"]), (1, ["body", "one"]), (2, ["one"])])
def test_the_header_can_be_chosen(save, row, texts):
    table = open_table(save("a.csv", "text\nbody\none\n"), choices=Choices(header_row=row))
    assert [comment.text for comment in table.comments()] == texts


def test_a_header_far_down_can_be_chosen(save):
    table = open_table(save("a.csv", "note\n" * 60 + "id;text\n1;one\n"), choices=Choices(header_row=61))
    assert list(table.rows()) == [{"id": "1", "text": "one"}]


@pytest.mark.parametrize(
    ("name", "choices", "cause"),
    [
        ("a.csv", Choices(header_row=9), "no header in line 9"),
        ("a.txt", Choices(header_row=1), "no header row to choose"),
        ("a.csv", Choices(sheet="March"), "no sheets"),
    ],
)
def test_a_choice_that_does_not_fit_is_not_ignored(save, name, choices, cause):
    with pytest.raises(InputError, match=cause):
        open_table(save(name, "text\none\n"), choices=choices)
