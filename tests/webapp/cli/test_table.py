import io

import pytest
from rich.console import Console

from redaction.results import Candidate, Category, Check, Fault, Note, Reason, Result, Scores, Source, Span, Status
from tests.webapp.factories import at_risk, checked, not_english, scornful
from webapp.cli.table import table_row

DAMN = [Span(2, 6, Category.PROFANITY, Source.WORD_LIST)]


def shown(answer, number=1):
    console = Console(file=io.StringIO(), width=240, color_system=None)
    console.print(table_row(number, answer))
    return console.file.getvalue()


def test_a_check_lists_what_was_found_and_its_notes():
    row = shown(Check("A damn bus", True, 0.934, DAMN, notes=[Note.NOT_ENGLISH]))
    for part in ("offensive", "0.93", "A damn bus", "profanity: damn", "Not fully checked"):
        assert part in row


def test_only_the_first_row_has_the_header():
    answer = Result("A damn bus", Status.REWRITTEN, True, 0.9, DAMN, rewrite="A bus")
    assert "Rewrite" in shown(answer)
    assert "Rewrite" not in shown(answer, number=2)
    assert "A bus" in shown(answer, number=2)


def test_an_unchecked_comment_says_why_and_does_not_fill_the_screen():
    row = shown(Result.unchecked("a" * 50_000, Reason.TOO_LONG))
    assert "not checked" in row
    assert "longer than the limit" in row
    assert len(row.splitlines()) < 10


def test_comments_and_rewrites_act_as_neither_markup_nor_terminal_escapes():
    text = "[/b] [red]:bus: \x1b[2J \x9b \u202e \ud83d"
    row = shown(Result(text, Status.REWRITTEN, True, 0.9, DAMN, rewrite=text))
    assert row.count(r"[/b] [red]:bus: \x1b[2J \x9b \u202e \ud83d") == 2


def test_a_rewrite_with_warnings_does_not_pass_for_a_sound_one():
    candidate = Candidate("A damn bus", "copy", Scores(0.1, 1, 1, 0.1), [Fault.STILL_OFFENDS, Fault.READS_BADLY])
    row = shown(Result("A damn bus", Status.REWRITTEN, True, 0.9, DAMN, candidate.text, [candidate]))
    for part in ("warned", "Warning: It still offends.", "Warning: It doesn't read"):
        assert part in row


def test_a_check_lists_scorn_and_the_likely_harms():
    row = shown(checked(scornful()))
    for part in (scornful().text, "scorn: Do keep up, you damn genius.", "Likely: profanity 0.95, scorn 0.80 "):
        assert part in row


@pytest.mark.parametrize("answer", [not_english(), checked(not_english())])
def test_another_language_is_not_called_clean_and_has_no_score(answer):
    row = shown(answer)
    assert "not English" in row
    assert "clean" not in row
    assert "0." not in row


@pytest.mark.parametrize("answer", [at_risk(), checked(at_risk())])
def test_an_author_at_risk_is_not_called_offensive(answer):
    row = shown(answer)
    assert "at risk" in row
    assert not any(word in row for word in ("offensive", "insult", "scorn"))
