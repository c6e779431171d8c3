import pytest

from redaction import InputError, Rule, read_watched_words, write_watched_words

RULES = [Rule("acme"), Rule("bad idea", "poor plan"), Rule("WHO*", case_sensitive=True), Rule("café")]
CLEAN = "acme\nbad idea,poor plan\nWHO*,,true\ncafé"


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "words.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_watched_words(tmp_path / "words.csv")

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ", ").replace("true", "TRUE").encode("cp1252"),
        "\ufeff" + CLEAN.replace("\n", "\r\n,,\r\n"),
        f"Our list\n\nWord,Replacement,Case sensitive\n{CLEAN}",
        f"# Exported in May\n```csv\n{CLEAN}\n```",
        f"sep=;\n{CLEAN.replace(',', ';')}",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(read, content):
    assert read(content) == RULES


def test_what_is_written_has_discourses_columns_and_reads_back(read):
    assert write_watched_words(RULES[:3]) == b"acme,,false\nbad idea,poor plan,false\nWHO*,,true\n"
    odd = [Rule("word"), Rule('a, "b"', "c;d"), Rule("=1+1", "@x"), Rule("'=2"), Rule("'tis"), Rule(";)"), *RULES]
    assert read(write_watched_words(odd)) == odd
    assert b"\n'=1+1,'@x," in write_watched_words(odd)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "is empty"),
        ("ok\n*\n", "line 2: A rule needs a word"),
        ("ok\n\n,lonely\n", "line 3 has no word"),
        ("one,two,three", "line 1: the third cell"),
        ("one,two,true,four", "line 1 has too many cells"),
        ("a" * 101, "at most 100 characters"),
        ("w\n" * 5_001, "limit of 5,000 words"),
        ("w" * 2_200_000, "limit of 2 MB"),
        (b"PK\x03\x04", "Save the list as CSV"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_list_that_cannot_be_read_says_why(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)
