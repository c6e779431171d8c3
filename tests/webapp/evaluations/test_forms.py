from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.redaction.files.readers.test_workbook import workbook
from tests.webapp.factories import clean, finished_batch, rewritten
from webapp.evaluations.models import Evaluation
from webapp.evaluations.selectors import outputs_of

PASTE = {"origin": "paste", "text": "Damn it\r\n\r\nShit happens", "systems": ["copy"], "metrics": ["rouge", "chrf"]}
MANY_SYSTEMS = "system,output\n" + "".join(f"s{number},a\ns{number},b\n" for number in range(16))


@pytest.fixture
def send(web):
    def send(**changes):
        files = {
            name: SimpleUploadedFile(value[0], value[1].encode())
            for name, value in changes.items()
            if isinstance(value, tuple)
        }
        return web.post(reverse("new_evaluation"), PASTE | changes | files)

    return send


def stored():
    evaluation = Evaluation.objects.get()
    items = [(item.number, item.source, item.references) for item in evaluation.items.all()]
    return items, list(evaluation.steps.order_by("pk").values_list("subject", flat=True))


def test_a_paste_has_a_comment_a_line_and_no_reference_metrics(send):
    send()
    assert stored() == ([(1, "Damn it", []), (2, "Shit happens", [])], ["copy", "answered", "rouge", ""])


def test_it_has_the_name_given_or_else_that_of_its_comments(send):
    send(name=" Round 2 ")
    send()
    assert [evaluation.name for evaluation in Evaluation.objects.order_by("pk")] == ["Round 2", "Pasted comments"]


def test_a_file_brings_its_references(send):
    send(origin="file", file=("pairs.csv", "toxic,a,b\nDamn it,Oh no,Oops\n"), column="toxic", references="a, B")
    assert stored() == ([(1, "Damn it", ["Oh no", "Oops"])], ["copy", "answered", "chrf", "rouge", ""])


def test_outputs_line_up_with_a_batch_whose_clean_comments_are_left_out(send, moderator):
    batch = finished_batch(moderator, clean(), rewritten("A damn bus"))
    send(origin="batch", batch=batch.pk, only_flagged="on", systems=[], outputs=("people.txt", "Thanks\nA bus\n"))
    batch.delete()
    assert list(outputs_of(Evaluation.objects.get())) == [("A damn bus", "people", "A bus")]


def test_the_form_asks_for_columns_that_it_cannot_tell(send):
    outputs = ("run.csv", "text,engine,reply\nShit happens,x,So it goes\nDamn it,x,Oh no\n")
    assert "Choose the column" in send(outputs=outputs).text
    send(outputs=outputs, systems=[], output_column="reply", system_column="engine")
    assert list(outputs_of(Evaluation.objects.get())) == [
        ("Damn it", "x", "Oh no"),
        ("Shit happens", "x", "So it goes"),
    ]


def test_a_sample_brings_too_many_comments_within_the_limit(send, settings):
    settings.MAX_EVALUATION_COMMENTS = 1
    assert "That is 2 comments, and the limit for one evaluation is 1." in send().text
    assert send(sample=1).status_code == 302


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"text": " \n"}, "There are no comments yet"),
        ({"origin": "file"}, "There are no comments yet"),
        ({"text": "x" * 40_001}, "Comment 1 is longer than the limit of 40,000"),
        ({"origin": "file", "file": ("a.csv", "id,toxic\n1,Damn\n")}, "a.csv has no text column"),
        ({"origin": "file", "file": ("a.pdf", "%PDF")}, "not a type of file that can be read"),
        ({"origin": "batch", "batch": 10**30}, "Batch: Select a valid choice"),
        ({"systems": []}, "nothing to evaluate"),
        ({"systems": ["unheard-of"]}, "unheard-of is not one of the available choices"),
        ({"metrics": []}, "Metrics: Tick at least one"),
        ({"metrics": ["bleu"]}, "needs references"),
        ({"seed": -1}, "Seed: Ensure this value is greater"),
        ({"outputs": ("mine.txt", "one\n")}, "has 1 outputs of 'mine' for 2 comments"),
        ({"outputs": ("mine.txt", "one\n" + "x" * 40_001)}, "an output longer than the limit"),
        ({"outputs": ("copy.txt", "one\ntwo\n")}, "Two systems are called 'copy'"),
        ({"outputs": ("many.csv", MANY_SYSTEMS)}, "That is 17 systems"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(send, changes, cause):
    response = send(**changes)
    assert response.status_code == 400
    assert cause in unescape(response.text)
    assert not Evaluation.objects.exists()


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"file": ("a.csv", "Drop dead.\nDamn it\n")}, "a.csv: Reading the file with no header row."),
        ({"file": ("a.csv", "Export\n\ntext\nDamn it\n")}, "Left out: line 1, above the header ('Export')."),
        (
            {"file": ("a.txt", "Damn it"), "outputs": ("b.csv", "Run two\n\nsource,output\nDamn it,Oh no\n")},
            "b.csv: Left out: line 1, above the header ('Run two').",
        ),
    ],
)
def test_the_next_page_says_what_was_guessed_or_left_out(web, send, files, words):
    assert words in unescape(web.get(send(origin="file", **files).url).text)


def test_a_first_comment_that_looks_like_a_header_is_not_dropped(send):
    assert "'Idiot'" in unescape(send(origin="file", file=("a.csv", "Idiot\nDamn it\n")).text)
    assert not Evaluation.objects.exists()


def test_an_ambiguous_workbook_is_refused_unless_the_column_tells_the_sheet(web, send):
    book = workbook(March=[["text"], ["Damn it"]], April=[["body"], ["Shit happens"]])
    refused = send(origin="file", file=SimpleUploadedFile("a.xlsx", book))
    assert "could have comments on several sheets: 'March', 'April'" in unescape(refused.text)
    page = web.get(send(origin="file", file=SimpleUploadedFile("a.xlsx", book), column="body").url)
    assert "Left out: the sheet 'March'." in unescape(page.text)
    assert stored()[0] == [(1, "Shit happens", [])]
