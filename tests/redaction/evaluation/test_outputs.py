import pytest

from redaction import InputError
from redaction.evaluation.outputs import read_outputs, write_outputs
from redaction.evaluation.sources import Sources
from redaction.files import open_table

SOURCES = Sources.of(["one", "two", "three"])
TWO_SYSTEMS = "source,system,output\n" + "".join(f"{s},{n},{n} {s}\n" for n in "ab" for s in ("three", "one", "two"))


@pytest.fixture
def read(tmp_path):
    def read(file_name, content, name=None, sources=SOURCES):
        (path := tmp_path / file_name).write_text(content)
        return read_outputs(open_table(path), sources, name)

    return read


@pytest.mark.parametrize("file_format", ["csv", "xlsx", "jsonl"])
def test_what_is_written_is_read_back(tmp_path, file_format):
    sources = Sources.of(["@you damn", "=1+1", 'a, "b"\r\nc ', "twice", "twice", "message", "\ud83d"])
    outputs = {"-mine": ["@you", "=2", "a,\nb", "first", "second", "text", "'tis"], "silent": [None] * 7}
    with (path := tmp_path / f"run.{file_format}").open("wb") as stream:
        write_outputs(stream, file_format, sources.items, outputs)
    assert read_outputs(open_table(path), sources) == outputs


@pytest.mark.parametrize(
    ("content", "expected"),
    [("a\n\nc\n\n\n", ["a", None, "c"]), ("a\r\nb\r\n\r\n", ["a", "b", None]), ("a\n\nb\n\nc", ["a", "b", "c"])],
)
def test_a_blank_line_is_a_declined_comment_where_the_count_needs_it(read, content, expected):
    assert read("mine.txt", content) == {"mine": expected}


def test_a_source_matches_however_its_accents_and_spaces_were_saved(read):
    assert read("a.csv", "source,output\ndamn  cafe\u0301 ,ok\n", sources=Sources.of(["damn café"])) == {"a": ["ok"]}


def test_lines_follow_a_sample(read):
    sample = SOURCES.sample(2, seed=5)
    assert read("mine.txt", "ONE\nTWO\nTHREE\n", "loud", sample) == {"loud": [text.upper() for text in sample.texts]}


def test_a_table_is_matched_by_source_and_a_name_picks_a_system(read):
    assert list(read("run.csv", TWO_SYSTEMS)) == ["a", "b"]
    assert read("run.csv", TWO_SYSTEMS, "b") == {"b": ["b one", "b two", "b three"]}


@pytest.mark.parametrize(
    ("file_name", "content", "name", "cause"),
    [
        ("mine.txt", "a\nb\n", None, "has 2 outputs of 'mine' for 3 comments"),
        ("mine.txt", "a\nb\nc\n", "\x1b[2J", "can't name a system"),
        ("run.csv", "source,output\none,a\n", None, "no output of 'run' for comment 2, 'two'"),
        ("run.csv", "source,answer\none,a\n", None, "no column of outputs"),
        ("run.csv", "source,system,output\none,,a\n", None, "Output 1 of run.csv names no system"),
        ("run.csv", TWO_SYSTEMS, "c", "no system 'c'. Its systems are 'a', 'b'"),
        ("run.jsonl", '{"output": "a"}\n{oops\n', None, "line 2 is not valid JSON"),
    ],
)
def test_a_file_that_does_not_fit_is_explained(read, file_name, content, name, cause):
    with pytest.raises(InputError, match=cause):
        read(file_name, content, name)
