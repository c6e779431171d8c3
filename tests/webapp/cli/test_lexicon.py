import json

import pytest
from typer.testing import CliRunner

from redaction import Config, InputError
from redaction.labels.restricted import papers_vocabulary, restricted_vocabulary
from tests.redaction.files.readers.test_workbook import workbook
from webapp.cli.lexicon import app

KEPT = ["Thanks for the recipe", "My train was late", "Shut the gate"] * 20
WORDS = ["n00b", "1488", "ne'er", "shut up", "größkopf"]
REMOVED = [*WORDS, "Muslims", "[b] \x1b twerp"] * 20 + KEPT[:2] * 20


@pytest.fixture
def suggest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "removed.txt").write_text("\n".join(REMOVED))
    (tmp_path / "kept.txt").write_text("\n".join(KEPT * 3))
    rows = [f"{text},Spam" for text in REMOVED] + [f"{text},fine" for text in KEPT * 3] + ["n00b,"] * 99
    (tmp_path / "all.csv").write_text("\n".join(["body,verdict", *rows]))
    return lambda *arguments: CliRunner().invoke(app, ["suggest", *arguments], env={"COLUMNS": "200"})


@pytest.mark.parametrize("name", ["words.txt", "words.csv", "words.xlsx", "words.jsonl"])
def test_the_output_works_as_the_restricted_words_and_spares_names_of_groups(suggest, tmp_path, name):
    assert suggest("removed.txt", "kept.txt", "--output", name).exit_code == 0
    assert restricted_vocabulary(Config(restricted_words=tmp_path / name)).entries == sorted([*WORDS, "twerp"])


@pytest.mark.parametrize("name", ["words.txt", "words.csv"])
def test_the_output_can_extend_the_present_list(suggest, tmp_path, name):
    suggest("removed.txt", "kept.txt", "--output", name, "--extend")
    entries = restricted_vocabulary(Config(restricted_words=tmp_path / name)).entries
    assert set(entries) == {*papers_vocabulary().entries, *WORDS, "twerp"}


def test_the_table_cautions_and_keeps_comments_from_acting_on_the_terminal(suggest):
    table = suggest("removed.txt", "kept.txt").stdout
    assert table.count("Caution: A neutral name") == 1
    assert r"[b] \x1b twerp" in table


def test_one_labelled_file_gives_what_two_files_do(suggest):
    labelled = suggest("all.csv", "--label", "Verdict", "--removed", "spam", "--format", "jsonl").stdout
    assert labelled == suggest("removed.txt", "kept.txt", "--format", "jsonl").stdout
    assert {json.loads(line)["word"] for line in labelled.splitlines()} > set(WORDS)


def test_an_unknown_label_lists_the_file_s_own(suggest):
    error = suggest("all.csv", "--label", "verdict").exception
    assert isinstance(error, InputError)
    assert "which holds 'fine', 'spam'" in str(error)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "Give two files"),
        (["kept.txt", "--output", "words.pdf"], "must end in"),
        (["kept.txt", "--output", "kept.txt"], "would overwrite"),
        (["kept.txt", "--extend"], "needs --output"),
    ],
)
def test_wrong_arguments_are_explained(suggest, arguments, words):
    done = suggest("removed.txt", *arguments)
    assert (done.exit_code, words in done.stderr) == (2, True)


def test_it_says_how_each_file_was_read(suggest, tmp_path):
    (tmp_path / "removed.csv").write_text("\n".join(["Comment", *REMOVED]))
    (tmp_path / "kept.csv").write_text("\n".join(["Forum export", "", "text", *KEPT]))
    told = suggest("removed.csv", "kept.csv").stderr
    assert "removed.csv: Reading the file with the header in row 1." in told
    assert "kept.csv: Left out: line 1, above the header ('Forum export')." in told
    assert (
        "removed.csv: Reading the file with no header row." in suggest("removed.csv", "kept.txt", "--no-header").stderr
    )


def test_an_ambiguous_workbook_is_refused_until_its_sheet_is_chosen(suggest, tmp_path):
    rows = [["text", "verdict"], *([word, "removed"] for word in WORDS * 20), *([text, "fine"] for text in KEPT)]
    (tmp_path / "all.xlsx").write_bytes(workbook(March=rows[:2], April=rows))
    assert "'March', 'April'. Keep only one. Or choose one with --sheet." in str(
        suggest("all.xlsx", "--label", "verdict").exception
    )
    done = suggest("all.xlsx", "--label", "verdict", "--sheet", "April")
    assert "n00b" in done.stdout
    assert "all.xlsx: Left out: the sheet 'March'." in done.stderr
