import pytest

from redaction import InputError, Rule, read_watched_words, write_watched_words
from redaction.rules.list_layout import Layout
from redaction.rules.watched_words import read_word_list

RULES = [Rule("acme"), Rule("bad idea", "poor plan"), Rule("WHO*", case_sensitive=True), Rule("café")]
CLEAN = "acme\nbad idea,poor plan\nWHO*,,true\ncafé"


@pytest.fixture
def read(tmp_path):
    def read(content, name="words.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_watched_words(tmp_path / name)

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
        ("ok,,true\none,two,three", "line 2: case_sensitive must be true or false"),
        ("twit,insult,mild\nprat,insult,mild", "line 1: case_sensitive .* Name every column in a header"),
        ("slur,category\ntwit,insult", "line 1 is a header, and doesn't tell which of 'slur', 'category'"),
        ("bad word,good word\ntwit,friend", "line 1 is a header, and doesn't tell"),
        ("\n" * 100_001, "limit of 100,000 lines"),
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


@pytest.mark.parametrize(
    "lines",
    [
        ["twit", "words", "b|tch", "no;way", "get lost, mate", "blah, blah, blah"],
        ["twit", "b|tch"],
        ["no;way"],
        ["word, mate", "twit", "plonker"],
        ["twit", "1,000 followers"],
        ["twit", "eeny,meeny,miny"],
        ["a$$", "c++", ";)", "^_^", "(((them)))", "[deleted]", "[b]loud[/b]", "who asked?", "*.spam.example", "wtf?"],
        ["spam.example/watch?v=1", "f*ck", "well...*", r"¯\_(ツ)_/¯", "/r/spam/", "(.)(.)"],
    ],
)
def test_a_plain_list_is_one_rule_a_line(read, lines):
    assert read("\n".join(lines), "words.txt") == [Rule(line) for line in lines]


def test_a_text_file_needs_a_header_for_columns(read):
    lines = ["word", "yeah,right", '"expert"', "'=2"]
    assert read("\n".join(lines), "words.txt") == [Rule(line) for line in lines]
    assert read("word,replacement\nyeah,right", "words.txt") == [Rule("yeah", "right")]


@pytest.mark.parametrize(
    "content",
    [
        'word,category\ntwit,insult\n"oh, shut up",scorn',
        "Severity;Banned term;Added by\n2;twit;Sam\n1;oh, shut up;",
        "Our list\n\nphrase\tweight\ntwit\t2\noh, shut up\t1",
        "Words\ntwit\noh, shut up",
        'twit,\n""\n"oh,\xa0shut up",',
        'twit,,\n"oh, shut up",,',
    ],
)
def test_other_columns_are_not_replacements(read, content):
    assert read(content) == [Rule("twit"), Rule("oh, shut up")]


@pytest.mark.parametrize("delimiter", [",", ", ", ";", "\t"])
def test_discourses_list_of_replacements_has_no_header(read, delimiter):
    content = "twit,novice\nacme,the firm".replace(",", delimiter)
    assert read(content) == [Rule("twit", "novice"), Rule("acme", "the firm")]


@pytest.mark.parametrize(
    "expression",
    r"\btwit\b tw\w+ tw[i1]t [t7]wit (twit|wally) twit|wally twit.* .+twit ^twit$ (?i)twit twit(s)? twits? colou?r"
    r" t+w+it lo{2,}ser /twit/i [a-z]+ spam\.example".split(),
)
def test_a_regular_expression_is_refused_by_line(read, expression):
    for name in ("words.txt", "words.csv"):
        with pytest.raises(InputError, match=f"{name}, line 2, line 4: a regular expression"):
            read(f"fine\n{expression}\n\n{expression}", name)


def test_an_export_comes_back_whole_whatever_was_typed(tmp_path):
    (path := tmp_path / "export.csv").write_bytes(write_watched_words(rules := [Rule("twit"), Rule("spam.*")]))
    words = read_word_list(path)
    assert (words.rules, words.notes) == (rules, ["Matched as typed, and not as a regular expression: line 2."])


def test_what_is_left_out_is_told_and_the_layout_can_be_chosen(tmp_path):
    (path := tmp_path / "words.csv").write_text("Our list\n# From May\nword,category\ntwit,insult\n")
    assert read_word_list(path).notes == [
        "Left out as a title: line 1.",
        "Read as the header: line 3.",
        "Columns left out: 'category'.",
        "Left out as remarks: line 2.",
    ]
    assert read_word_list(path, layout=Layout.LINES).rules[-1] == Rule("twit,insult")
    path.write_text("twit\nacme, the firm\n")
    assert read_word_list(path, layout=Layout.COLUMNS).rules == [Rule("twit"), Rule("acme", "the firm")]


@pytest.mark.parametrize("delimiter", [",", ", ", ";", "; ", "\t"])
def test_a_csv_has_columns_even_if_few_rows_fill_them(read, delimiter):
    assert read(f"twit{delimiter}novice\nscam*\nwally") == [Rule("twit", "novice"), Rule("scam*"), Rule("wally")]
    assert read(f"twit{delimiter}novice") == [Rule("twit", "novice")]
    assert read(f"twit{delimiter}\nwally{delimiter}") == [Rule("twit"), Rule("wally")]


@pytest.mark.parametrize(
    ("name", "line"),
    [("a.txt", "twit,novice"), ("a.txt", "twit;novice"), ("a.txt", "twit,"), ("a", "b|tch"), ("a.csv", "no, no, no!")],
)
def test_a_line_that_could_have_been_split_is_said_to_be_whole(tmp_path, name, line):
    (path := tmp_path / name).write_text(f"wally\n{line}\n")
    words = read_word_list(path)
    assert words.rules == [Rule("wally"), Rule(line)]
    assert words.notes == [
        "With no header, read whole, as one rule: line 2. A header, such as word,replacement, makes columns."
    ]
