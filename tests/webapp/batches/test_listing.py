import pytest
from django.urls import reverse

from tests.webapp.factories import clean, finished_batch, rewritten
from webapp.batches import lifecycle
from webapp.batches.intake import create_from_texts


@pytest.mark.parametrize(
    ("query", "firsts"),
    [
        ({}, ["stopped", "waiting", "a damn bus", "fine"]),
        ({"status": "running"}, ["waiting"]),
        ({"status": "review"}, ["a damn bus"]),
        ({"status": "done"}, ["fine"]),
        ({"status": "cancelled"}, ["stopped"]),
        ({"q": "SECOND"}, ["fine"]),
        ({"q": "\0", "status": "nonsense", "page": "x"}, []),
    ],
)
def test_the_team_s_batches_are_filtered_and_searched(web, admin, query, firsts):
    finished_batch(admin, clean("fine"), clean("the second"))
    finished_batch(admin, rewritten("a damn bus"))
    create_from_texts(admin, ["waiting"])
    lifecycle.cancel(create_from_texts(admin, ["stopped"]))
    summaries = web.get(reverse("batches"), query).context["summaries"]
    assert [summary.first_comment.text for summary in summaries] == firsts


def test_the_empty_list_says_what_to_do(web):
    assert "Paste some comments" in web.get(reverse("batches")).text
