"""The preview of an upload, and imports that never end."""

from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.redaction.files.readers.test_workbook import workbook
from tests.webapp.factories import import_file, texts_of, upload
from webapp.batches import drafts, intake, lifecycle
from webapp.batches.models import Batch, State
from webapp.privacy.subjects import Basis, Subject
from webapp.privacy.uploads import uploads_holding

pytestmark = pytest.mark.usefixtures("uploads")

BOOK = workbook(March=[["id", "text"], [1, "Hello"]], April=[["Forum export"], ["body", "id"], ["Drop dead", 2]])
ROWS = b"id,text\n1,one\n2,two\n3,three\n"


def page_of(web, name, content):
    return reverse("choose_column", args=[upload(web, name, content).context["batch"].pk])


def started(web, url, **form):
    return texts_of(web.post(url, form, follow=True).context["batch"])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"Drop dead.\nThanks\n", '<option value="0" selected>None'),
        (b"Idiot\nThanks\n", "Row 1 is taken for the header"),
        (b"Forum export\n\ntext\nThanks\n", "Left out: line 1, above the header"),
    ],
)
def test_one_column_waits_if_anything_was_guessed_or_left_out(web, content, words):
    page = upload(web, "a.csv", content)
    assert page.context["batch"].state == State.DRAFT
    assert words in page.text


def test_a_parent_with_no_usual_name_can_be_chosen_with_its_replies(web):
    url = page_of(web, "a.json", b'[{"verdict": "Drop dead", "replies": [{"text": "Why?"}]}]')
    assert "could be a comment too" in web.get(url).text
    assert started(web, url, column=0) == ["Drop dead", "Why?"]


def test_the_header_can_be_set_to_none(web):
    assert started(web, page_of(web, "a.csv", b"Idiot\nThanks\n"), header_row=0, column=0) == ["Idiot", "Thanks"]


def test_the_column_with_the_most_words_is_proposed(web):
    assert 'value="1" required checked' in upload(web, "a.csv", b"who,said,mood\nann,Late again,sad\n").text


def test_an_ambiguous_workbook_gets_a_choice_of_sheet(web):
    url = page_of(web, "a.xlsx", BOOK)
    assert "could have comments on several sheets" in web.get(url).text
    april = web.get(url, {"sheet": 1}).text
    assert "Drop dead" in april
    assert "Left out: the sheet &#x27;March&#x27;." in april
    assert started(web, url, sheet=1, header_row=2, column=0) == ["Drop dead"]
    assert (Batch.objects.get().columns, Batch.objects.get().reading) == (["body", "id"], {})


def test_a_preview_in_one_tab_does_not_change_what_another_starts(web):
    url = page_of(web, "a.xlsx", BOOK)
    web.get(url, {"sheet": 1})
    assert started(web, url, column=1) == ["Hello"]


def test_a_choice_that_was_not_previewed_is_shown_before_it_is_started(web):
    url = page_of(web, "a.xlsx", BOOK)
    response = web.post(url, {"shown_sheet": 0, "sheet": 1, "shown_header_row": 1, "header_row": 1, "column": 1})
    assert (response.url, Batch.objects.get().state) == (f"{url}?sheet=1", State.DRAFT)


@pytest.mark.parametrize("query", [{"sheet": 9}, {"sheet": "x"}, {"header_row": 2}, {"header_row": 30}])
def test_a_choice_that_gives_no_comments_can_be_made_again(web, query):
    response = web.get(page_of(web, "a.xlsx", BOOK), query)
    assert response.status_code == 400
    assert response.context["problem"]
    assert "Hello" in response.text


def test_a_draft_from_before_the_choice_of_sheets_still_starts(web):
    url = page_of(web, "a.csv", ROWS)
    Batch.objects.update(reading={})
    assert started(web, url, column=1) == ["one", "two", "three"]


@pytest.mark.parametrize("text", ["Drop dead", "Forum export"])
def test_a_deletion_finds_text_that_only_another_choice_would_import(web, text):
    draft = upload(web, "a.xlsx", BOOK).context["batch"]
    assert uploads_holding(Subject(Basis.TEXT, text), {text}) == [draft]


def test_discarding_removes_a_draft_and_its_file(web, uploads):
    web.post(reverse("discard_file", args=[upload(web, "a.csv", ROWS).context["batch"].pk]))
    assert (Batch.objects.count(), list(uploads.iterdir())) == (0, [])


@pytest.mark.parametrize(("route", "words"), [("discard_file", "nothing was discarded"), ("choose_column", "as was")])
def test_a_stale_tab_changes_nothing_and_says_so(web, route, words):
    batch = import_file(web, "a.csv", ROWS, "text")
    assert words in web.post(reverse(route, args=[batch.pk]), {"column": 0}, follow=True).text
    assert texts_of(batch) == ["one", "two", "three"]


def wait_a_while():
    Batch.objects.update(stored_at=timezone.now() - timedelta(minutes=3))


@pytest.fixture
def killed(monkeypatch):
    """Runs an import that dies at a step, past every handler, and loses all but its first row."""

    def killed(run, module=lifecycle, step="start"):
        with monkeypatch.context() as patch, pytest.raises(SystemExit):
            patch.setattr(module, step, Mock(side_effect=SystemExit))
            run()
        batch = Batch.objects.get()
        batch.comments.filter(position__gt=1, batch__state=State.IMPORTING).delete()
        return batch

    return killed


@pytest.fixture
def start(web):
    draft = upload(web, "a.csv", ROWS).context["batch"]
    return lambda: intake.import_column(draft, "text")


def test_a_cut_import_is_listed_and_then_finished(web, uploads, killed, start):
    batch = killed(start)
    intake.finish_cut_imports()
    assert "Reading the file" in web.get(reverse("batches")).text
    wait_a_while()
    assert "Not fully read" in web.get(reverse("batches")).text
    intake.finish_cut_imports()
    batch.refresh_from_db()
    assert (batch.state, batch.problem, texts_of(batch)) == (State.RUNNING, "", ["one", "two", "three"])
    assert not list(uploads.iterdir())


def test_an_import_that_is_cut_twice_fails_visibly(web, killed, start):
    killed(start)
    wait_a_while()
    batch = killed(intake.finish_cut_imports)
    wait_a_while()
    intake.finish_cut_imports()
    assert "Reading a.csv failed" in web.get(batch.get_absolute_url()).text


def test_a_cut_import_whose_file_is_gone_says_so(web, killed, start):
    batch = killed(start)
    batch.upload.storage.delete(batch.upload.name)
    wait_a_while()
    intake.finish_cut_imports()
    assert "no longer on the server" in web.get(batch.get_absolute_url()).text


def test_a_cut_paste_fails_visibly_and_can_be_deleted(web, moderator, killed):
    batch = killed(lambda: intake.create_from_texts(moderator, ["one", "two"]))
    wait_a_while()
    page, delete = web.get(batch.get_absolute_url()).text, reverse("delete_batch", args=[batch.pk])
    assert "Reading this paste failed" in page
    assert delete in page
    web.post(delete)
    assert not Batch.objects.exists()


def test_a_file_that_outlived_its_import_is_removed(uploads, killed, start):
    killed(start, drafts, "forget_file")
    intake.finish_cut_imports()
    assert not list(uploads.iterdir())
