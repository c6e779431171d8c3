import csv
import io
import json
from dataclasses import replace
from datetime import datetime, time

import pytest
from django.urls import reverse
from openpyxl import Workbook, load_workbook

from redaction.results import Harm, Note
from tests.webapp.factories import (
    clean,
    downloaded,
    finish,
    finished_batch,
    import_file,
    not_english,
    rewritten,
    scornful,
    threat,
)
from webapp.batches.decisions import decide
from webapp.batches.models import Decision

pytestmark = pytest.mark.usefixtures("uploads")

READERS = {
    "csv": lambda data: list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")))),
    "jsonl": lambda data: [json.loads(line) for line in data.splitlines()],
    "xlsx": lambda data: as_dicts(*load_workbook(io.BytesIO(data)).active.values),
}


def as_dicts(header, *rows):
    return [dict(zip(header, row, strict=True)) for row in rows]


def export(client, batch, file_format, **query):
    return READERS[file_format](downloaded(client.get(reverse("export_batch", args=[batch.pk, file_format]), query)))


@pytest.mark.parametrize("file_format", READERS)
def test_uploaded_columns_come_back_first_even_if_their_names_are_ours(web, moderator, file_format):
    content = b"status,text,rephrain_status\nopen,This damn bus is late,old\n"
    batch = finish(import_file(web, "forum.csv", content, "text"), rewritten())
    decide(batch.comments.get(), moderator, Decision.EDITED, seen_version=1, text="The bus is late")
    (row,) = export(web, batch, file_format)
    assert list(row.items())[:4] == [
        ("status", "open"),
        ("text", "This damn bus is late"),
        ("rephrain_status", "old"),
        ("rephrain2_status", "rewritten"),
    ]
    assert (row["rephrain2_final_text"], row["rephrain2_decided_by"]) == ("The bus is late", "moderator")


def test_json_values_keep_their_types(web):
    uploaded = {"id": 2**60, "text": 42, "tags": ["a\0", {"b\ud800": None}], "pinned": False}
    (row,) = export(web, import_file(web, "a.jsonl", json.dumps(uploaded).encode(), "text"), "jsonl")
    assert row.items() >= {"rephrain_status": "pending", "rephrain_final_text": None}.items()
    assert {name: row[name] for name in uploaded} == uploaded


def test_only_clean_or_decided_comments_have_a_final_text(web, moderator):
    rows = export(web, finished_batch(moderator, clean("Hello"), rewritten(), threat()), "jsonl")
    assert [row["rephrain_final_text"] for row in rows] == ["Hello", None, None]
    assert rows[1]["rephrain_spans"] == [{"start": 5, "end": 9, "category": "profanity", "source": "word list"}]


def test_a_comment_that_is_not_fully_checked_has_no_final_text_until_it_is_decided(web, moderator):
    batch = finished_batch(moderator, replace(clean("Bonjour à tous"), notes=[Note.NOT_ENGLISH]))
    assert export(web, batch, "jsonl")[0]["rephrain_final_text"] is None
    decide(batch.comments.get(), moderator, Decision.KEPT, seen_version=1)
    assert export(web, batch, "jsonl")[0]["rephrain_final_text"] == "Bonjour à tous"


@pytest.mark.parametrize("file_format", READERS)
def test_another_language_has_a_status_of_its_own(web, moderator, file_format):
    rows = export(web, finished_batch(moderator, not_english(), clean()), file_format)
    assert [row["rephrain_status"] for row in rows] == ["not_english", "clean"]


@pytest.mark.parametrize("file_format", READERS)
def test_probabilities_come_last_and_are_empty_where_there_are_none(web, moderator, file_format):
    new, old = export(web, finished_batch(moderator, scornful(), rewritten()), file_format)
    assert list(new)[-len(Harm) :] == [f"rephrain_probability_{harm}" for harm in Harm]
    assert (float(new["rephrain_probability_scorn"]), new["rephrain_categories"]) == (0.8, "profanity, scorn")
    assert old["rephrain_probability_scorn"] in ("", None)


def test_json_lines_give_the_scornful_sentences(web, moderator):
    (row,) = export(web, finished_batch(moderator, scornful()), "jsonl")
    assert row["rephrain_scornful"] == [{"start": 0, "end": 28, "category": "scorn", "source": "model"}]


def test_an_export_follows_the_filter_but_not_the_page(web, moderator):
    batch = finished_batch(moderator, threat(), clean(), rewritten())
    rows = export(web, batch, "csv", show="review", **{"from": 3})
    assert [row["rephrain_status"] for row in rows] == ["needs_human", "rewritten"]


def test_a_formula_stays_text(web, moderator):
    assert export(web, finished_batch(moderator, clean("=1+1")), "csv")[0]["text"] == "'=1+1"


def test_the_name_comes_from_the_upload_and_an_unknown_format_is_404(web):
    batch = import_file(web, "Forum; May.csv", b"id,text\n1,Hello\n", "text")
    response = web.get(reverse("export_batch", args=[batch.pk, "csv"]))
    assert response["Content-Disposition"] == 'attachment; filename="forum-may-rephrain.csv"'
    assert int(response["Content-Length"]) == len(downloaded(response))
    assert web.get(reverse("export_batch", args=[batch.pk, "pdf"])).status_code == 404


def test_a_workbooks_dates_and_links_come_back(web):
    book, content = Workbook(), io.BytesIO()
    posted = datetime(2024, 3, 1, 9, 30)
    book.active.append(["id", "text", "posted", "at", "typed", "page", "program"])
    book.active.append([7, "Hello", posted, time(9, 30), "2024-03-01", '=HYPERLINK("https://example.org/p")', "run"])
    book.active["C2"].number_format = "dd/mm/yyyy hh:mm"
    for cell, link in {"A2": "https://example.org/t#c7", "B2": "mailto:a@example.org", "G2": "file:///a.exe"}.items():
        book.active[cell].hyperlink = link
    book.save(content)
    batch = import_file(web, "a.xlsx", content.getvalue(), "text")

    exported = downloaded(web.get(reverse("export_batch", args=[batch.pk, "xlsx"])))

    number, text, day, hour, typed, page, program = load_workbook(io.BytesIO(exported)).active[2][:7]
    assert [cell.value for cell in (number, text, day, hour, typed)] == [7, "Hello", posted, time(9, 30), "2024-03-01"]
    assert day.number_format == "dd/mm/yyyy hh:mm"
    assert (number.hyperlink.target, number.hyperlink.location) == ("https://example.org/t", "c7")
    assert (text.hyperlink.target, page.hyperlink.target) == ("mailto:a@example.org", "https://example.org/p")
    assert (page.data_type, program.hyperlink) == ("s", None)
    assert export(web, batch, "jsonl")[0].items() >= {"id": 7, "posted": "2024-03-01 09:30:00"}.items()
