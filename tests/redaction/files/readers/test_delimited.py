import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redaction.errors import InputError
from redaction.files import open_table

SAVED_FORMS = {
    "clean": 'id,text\n1,"Late, again"\n2,Thanks\n',
    "semicolons": "id;text\r\n1;Late, again\r\n2;Thanks\r\n",
    "tabs": "id\ttext\n1\tLate, again\n2\tThanks",
    "sep line": "sep=^\nid^text\n1^Late, again\n2^Thanks\n",
    "title": "Comments, March\nExported:;2024-03-31\n\nid;text\n1;Late, again\n2;Thanks\n",
    "title with a comma": 'Comments, March\nExported:,2024-03-31\n\nid,text\n1,"Late, again"\n2,Thanks\n',
    "title of two lines": 'Forum export\nMarch\nid,text\n1,"Late, again"\n2,Thanks\n',
    "title over one column": "Forum export\n\ntext\nLate, again\nThanks\n",
    "title over spaced cells": 'Forum export\nid, text\n1, "Late, again"\n2, Thanks\n',
    "empty rows": '\n,\nid,text\n\n1,"Late, again"\n , \n2,Thanks\n,\n',
    "spaces after commas": 'id, "text"\n1, "Late, again"\n2, Thanks\n',
    "trailing commas": 'id,text\n1,"Late, again",,\n2,Thanks,\n',
    "short rows": 'text,likes\n"Late, again"\nThanks,3\n',
    "unquoted commas": "id,text,likes\n1,Late, again,0\n2,Thanks,3\n",
    "one column": "Text\nLate, again\nThanks\n",
    "one quoted column": '"text"\n"Late, again"\n"Thanks"\n',
    "remarks over one column": "# Saved: today\n# By: the forum\ntext\nLate, again\nThanks\n",
    "no header, padded": '"Late, again",\nThanks,\n',
    "two files joined": 'id,text\n1,"Late, again"\nid,text\n2,Thanks\n',
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_files_as_people_save_them_give_the_same_comments(read, form):
    assert read("a.csv", SAVED_FORMS[form]) == ["Late, again", "Thanks"]


@pytest.mark.parametrize(
    "content",
    [
        "tweet\nLate, again\nThanks, all\n",
        "Forum export\nid;tweet\n1;Late, again\n2;Thanks, all\n",
        "kind;tweet\n\ncomment;Late, again\n\npost;Thanks, all\n",
        "Export\n\nid;tweet\n1;Late, again\n2;Thanks, all\n",
        ',kind,tweet\n0,comment,"Late, again"\n1,post,"Thanks, all"\n',
        "kind;tweet\ncomment;Late, again\npost;Thanks, all\n",
    ],
)
def test_a_header_with_no_familiar_name_is_found_too(read, content):
    assert read("a.csv", content, "tweet") == ["Late, again", "Thanks, all"]


@pytest.mark.parametrize(
    "lines",
    [
        ["review", "you idiot", "message", "ok"],
        ["review", "you idiot", "well, message", "ok"],
        ["Review text", "you idiot, go away", "well, no", "fine, ok"],
        ["Review text", "you idiot,go away", "well, no", "fine, ok"],
        ["Review text", "you idiot", "well, no", "fine, ok", "yes, please"],
    ],
)
def test_no_comment_of_a_single_column_is_taken_for_its_header(read, lines):
    assert read("a.csv", "\n".join(lines), lines[0]) == lines[1:]


def test_comments_with_unquoted_commas_do_not_make_the_header_a_title(save):
    table = open_table(save("a.csv", "Author,Review\nbob,you idiot, go\namy,well, no\nzoe,fine, ok\n"))
    assert (table.columns, table.row_count) == (["Author", "Review"], 3)


@pytest.mark.parametrize(
    "content", ["Author,Review\nbob,you idiot\n\namy,content\nz,ok", "Review\nyou idiot\n\ncontent\nok"]
)
def test_rows_that_could_be_a_title_or_comments_are_not_skipped(read, content):
    with pytest.raises(InputError, match=r"two rows that could be its header: .*'Review' and .*'content'"):
        read("a.csv", content)


def test_a_stray_quote_swallows_no_other_row(read):
    content = 'id\ttext\n1\t"Never closed\n2\tThanks\n3\t"Nice" try\n4\t"Nor this\n5\tBye\n'
    assert read("a.tsv", content) == ['"Never closed', "Thanks", '"Nice" try', '"Nor this', "Bye"]


def test_two_stray_quotes_that_make_valid_csv_join_their_rows(read):
    assert read("a.csv", 'id,text\n1,"Open\n2,Shut"\n3,Bye\n') == ["Open\n2,Shut", "Bye"]


def test_a_quoted_comment_after_a_stray_quote_keeps_its_lines(read):
    assert read("a.csv", 'id,text\n1,"Open\n2,Thanks\n3,"Two\nlines"\n') == ['"Open', "Thanks", "Two\nlines"]


def test_a_row_whose_cells_do_not_fit_the_header_is_reported_alone(save):
    comments = list(open_table(save("a.csv", 'id,text\n1,"one\nmore"\n2,hello,idiot\n3\n4,\n')).comments())
    assert [comment.problem for comment in comments] == [
        None,
        "line 4 has 3 cells where the header has 2",
        "line 5 has no 'text'",
        None,
    ]
    assert comments[1].row == {"id": "2", "text": "2,hello,idiot"}


def test_a_cell_past_the_csv_modules_default_limit_is_read(read):
    comment = "word,\n" * 40_000
    assert read("a.csv", f'id,text\n1,"{comment}"\n2,Thanks\n') == [comment, "Thanks"]


@given(
    comments=st.lists(st.text(',;|\t"\r\n aé😀').filter(str.strip), min_size=1),
    delimiter=st.sampled_from(",;\t"),
    other_columns=st.integers(0, 2),
)
def test_well_formed_files_come_through_unchanged(tmp_path_factory, comments, delimiter, other_columns):
    content = io.StringIO()
    csv.writer(content, delimiter=delimiter).writerows(["id"] * other_columns + [text] for text in ["text", *comments])
    path = tmp_path_factory.getbasetemp() / "well-formed.csv"
    path.write_bytes(content.getvalue().encode())
    assert [row["text"] for row in open_table(path).rows()] == comments
