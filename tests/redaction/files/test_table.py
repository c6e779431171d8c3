import json
import os
import tracemalloc
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redaction.errors import InputError
from redaction.files import SUFFIXES, Limits, open_table, stream_comments


def test_rows_have_every_column_and_can_be_read_again(save):
    table = open_table(save("a.jsonl", '{"Body": "one"}\n{"Body": "two", "likes": [1]}\n'))
    assert (table.columns, table.text_column, table.row_count) == (["Body", "likes"], "Body", 2)
    assert list(table.rows()) == list(table.rows()) == [{"Body": "one", "likes": None}, {"Body": "two", "likes": [1]}]


def test_the_users_name_for_a_file_gives_its_format(save):
    table = open_table(save("upload", "id,text\n1,one\n"), name="EXPORT.CSV")
    assert list(table.rows()) == [{"id": "1", "text": "one"}]


def test_a_file_with_no_text_column_opens_so_that_one_can_be_chosen(save):
    table = open_table(save("a.csv", "id,remark\n1,one\n"))
    assert table.text_column is None
    assert [comment.text for comment in table.comments("remark")] == ["one"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", "one", "not a type of file that can be read"),
        ("a.txt", "\n \n", "is empty"),
        ("a.csv", "", "is empty"),
        ("a.csv", "id,text\n", "is empty"),
        ("a.csv", "text" + ",a" * 2_000 + "\none", "limit of 2,000 columns"),
        ("a.json", "[]", "is empty"),
        ("a.jsonl", "one\ntwo\n", "no row that can be read: line 1 is not valid JSON"),
        ("a.json", json.dumps([dict.fromkeys(map(str, range(2_001)))]), "limit of 2,000 columns"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_file_and_the_cause(save, name, content, cause):
    with pytest.raises(InputError, match=f"^{name} .*{cause}"):
        open_table(save("upload", content), name=name)


def test_a_missing_file_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        open_table(tmp_path / "a.txt")


def test_limits_refuse_only_what_is_past_them(save):
    path = save("a.txt", "one\n\ntwo\n")
    assert open_table(path, limits=Limits(max_bytes=9, max_rows=2)).row_count == 2
    with pytest.raises(InputError, match="limit of 8 bytes"):
        open_table(path, limits=Limits(max_bytes=8))
    with pytest.raises(InputError, match="limit of 1 comments"):
        open_table(path, limits=Limits(max_rows=1))


@pytest.mark.parametrize(
    ("name", "header", "line"), [("a.txt", "", "{}"), ("a.csv", "id,text\n", "1,{}"), ("a.jsonl", "", '"{}"')]
)
def test_line_based_files_are_not_held_in_memory(save, name, header, line):
    path = save(name, header + (line.format("Plain words. " * 400) + "\n") * 4_000)
    tracemalloc.start()
    try:
        count = sum(1 for _ in open_table(path).rows())
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert count == 4_000
    assert peak < path.stat().st_size / 2


@pytest.mark.parametrize("line", [b"one\n", b'{"text": "one"}\n'])
def test_a_pipe_gives_comments_before_it_ends(line):
    reading, writing = os.pipe()
    # Waiting for more would now end the input early, instead of hanging the test.
    os.set_blocking(reading, False)
    os.write(writing, line * 50)
    with closing(stream_comments(reading, name="pipe")) as comments:
        assert next(comments).text == "one"
        os.write(writing, line.replace(b"one", b"two"))
        os.close(writing)
        assert [comment.text for comment in comments] == ["one"] * 49 + ["two"]
    os.close(reading)


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(content=st.binary() | st.lists(st.sampled_from([*',;"\n\r\0[]{}: é', "text", '"text"'])).map("".join))
def test_any_content_gives_rows_or_an_input_error(tmp_path_factory, suffix, content):
    path = tmp_path_factory.getbasetemp() / f"anything{suffix}"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    try:
        table = open_table(path)
    except InputError as error:
        assert str(error).startswith(path.name)
    else:
        assert [list(row) for row in table.rows()] == [table.columns] * table.row_count


@pytest.mark.parametrize(
    "content",
    [
        '[{"text": "one"}]',
        '{\n  "comments": ["one"]\n}',
        '<?xml version="1.0"?><disqus><post><message>one</message></post></disqus>',
    ],
)
def test_a_piped_document_is_not_taken_for_lines_of_text(save, content):
    with save("pipe", content).open() as pipe:
        assert [comment.text for comment in stream_comments(pipe.fileno(), name="pipe")] == ["one"]
