import re

import pytest

from redaction import explanations
from redaction.results import Category, Note, Reason, Result, Source, Span, Status
from tests.webapp.factories import finished_batch, rewritten
from webapp.batches.templatetags.results import diff, highlighted, labels


def spans(*ranges):
    return [Span(start, end, Category.INSULT, Source.MODEL) for start, end in ranges]


def marks(html):
    return re.sub("<mark[^>]*>", "[", html).replace("</mark>", "]")


def test_offsets_count_code_points():
    assert marks(highlighted("🙂\ud800\0 damn it", spans((4, 8)))) == "🙂\ufffd\ufffd [damn] it"


def test_overlapping_spans_repeat_no_text():
    assert marks(highlighted("abcdef", spans((2, 5), (0, 3), (1, 2)))) == "[abc][de]f"


def test_an_excerpt_may_end_inside_a_span():
    assert marks(highlighted("a damn bus", spans((2, 6), (7, 10)), 4)) == "a [da]…"


@pytest.mark.parametrize(
    ("rude", "sneers", "scornful", "expected"),
    [
        ([(2, 4)], [], [(0, 6)], "~ab~[cd]~ef~gh"),
        ([(2, 6)], [], [(0, 3), (5, 8)], "~ab~[cdef]~gh~"),
        ([], [(0, 4)], [(0, 4), (6, 8)], "[abcd]ef~gh~"),
        ([(2, 4)], [(0, 6)], [(0, 6)], "~ab~[cd]~ef~gh"),
    ],
)
def test_scorn_may_overlap_marks_and_hides_none(rude, sneers, scornful, expected):
    sneers, scornful = ([Span(*one, Category.SCORN, Source.MODEL) for one in ranges] for ranges in (sneers, scornful))
    html = highlighted("abcdefgh", [*spans(*rude), *sneers], scornful=scornful)
    assert re.sub("</?span[^>]*>", "~", marks(html)) == expected


def test_a_diff_marks_words_and_escapes_them():
    assert diff("<a> damn bus", "<a> slow bus") == "&lt;a&gt; <del>damn</del><ins>slow</ins> bus"


def test_a_long_diff_keeps_only_what_surrounds_its_changes():
    filler = "word " * 1000
    html = diff(f"{filler}a damn bus {filler}", f"{filler}a slow bus {filler}")
    assert "word a <del>damn</del><ins>slow</ins> bus word" in html
    assert html.count("unchanged") == 2
    assert len(html) < 700


def test_a_row_is_labelled_by_its_short_cells():
    assert labels({"id": 7, "parent": "x" * 200, "flair": None, "author": "a\0"}) == [
        ("id", "7"),
        ("author", "a\ufffd"),
    ]


def test_html_in_a_comment_stays_text_on_every_page(web, moderator):
    batch = finished_batch(moderator, rewritten('"><img src=x> <damn> bus', "<damn>"))
    for url in (batch.get_absolute_url(), "/", "/batches/"):
        page = web.get(url).text
        assert "&lt;img src=x&gt;" in page
        assert "<img src=x" not in page
        assert "<damn" not in page


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_is_explained(web, moderator, reason):
    page = web.get(finished_batch(moderator, Result.unchecked("Hello", reason)).get_absolute_url()).text
    assert explanations.REASONS[reason] in page.replace("&#x27;", "'")


def test_text_in_another_language_is_not_called_clean(web, moderator):
    result = Result("Bonjour à tous", Status.CLEAN, False, 0.0, notes=[Note.NOT_ENGLISH])
    page = web.get(finished_batch(moderator, result).get_absolute_url()).text
    assert '"badge">Not fully checked' in page
    assert "badge clean" not in page
