import json

import pytest

from tests.redaction.files.readers.test_workbook import workbook


def texts(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line)["text"] for line in done.stdout.splitlines()]


@pytest.fixture
def book(tmp_path):
    content = workbook(March=[["text"], ["Hello"]], April=[["Forum export"], ["id", "body"], [1, "Thanks"]])
    (tmp_path / "book.xlsx").write_bytes(content)
    return "book.xlsx"


def test_an_ambiguous_file_names_the_cause_and_the_option(rephrain, book):
    done = rephrain("check", book)
    assert done.returncode == 1
    assert "several sheets: 'March', 'April'. Keep only one. Or choose one with --sheet." in done.stderr


def test_the_sheet_and_header_are_chosen_and_the_rest_is_named(rephrain, book):
    done = rephrain("check", book, "--sheet", "April", "--header-row", "2", "-f", "jsonl")
    assert texts(done) == ["Thanks"]
    assert "Left out: the sheet 'March'." in done.stderr
    assert "Left out: row 1, above the header ('Forum export')." in done.stderr


def test_a_pipes_first_row_can_be_a_comment(rephrain):
    done = rephrain("check", "-", "-i", "csv", "--no-header", "-f", "jsonl", stdin="Hello\nThanks\n")
    assert texts(done) == ["Hello", "Thanks"]
    assert "no header row" in done.stderr


def test_a_first_row_that_could_be_a_name_is_not_dropped_in_silence(rephrain):
    done = rephrain("check", "-", "-i", "csv", stdin="Hello\nThanks\n")
    assert (done.returncode, done.stdout) == (1, "")
    assert "--no-header" in done.stderr


def test_a_header_and_none_cannot_both_be_chosen(rephrain, book):
    assert rephrain("check", book, "--no-header", "--header-row", "1").returncode == 2
