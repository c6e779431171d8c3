import json

import pytest
from django.urls import reverse

from redaction.evaluation.sources import Sources
from tests.webapp.evaluations.factories import started, worked_through
from tests.webapp.factories import downloaded, make_user
from webapp.accounts.roles import Role
from webapp.evaluations.lifecycle import Plan, create

HOSTILE = "<img src=x>"


@pytest.fixture
def finished(researcher):
    return worked_through(started(researcher))


def test_progress_is_polled_until_the_page_must_change(web, researcher):
    evaluation = started(researcher)
    url = reverse("evaluation_progress", args=[evaluation.pk])
    assert "Measuring Answered: 0 of 6" in web.get(url).text
    assert web.get(reverse("export_scores", args=[evaluation.pk, "csv"])).status_code == 404
    worked_through(evaluation)
    assert web.get(url).headers["HX-Refresh"] == "true"


def test_the_page_shows_scores_and_says_who_declined(web, finished):
    page = web.get(finished.get_absolute_url()).text
    for part in ("83.3", "A declined comment counts as a failure", ">Declined<", ">Unchanged<", "list:cmu+noswearing"):
        assert part in page


def test_users_text_stays_text_and_outputs_are_paged(web, researcher):
    texts = [f"{HOSTILE} \0\ud83d number {number}." for number in range(1, 22)]
    plan = Plan(HOSTILE, Sources.of(texts), [], {HOSTILE: texts[::-1], "same": texts}, ["answered", "rouge"])
    evaluation = worked_through(create(researcher, plan))
    url = evaluation.get_absolute_url()
    for address in (url, reverse("evaluations"), reverse("delete_evaluation", args=[evaluation.pk])):
        assert HOSTILE not in web.get(address).text
    assert [item.number for item, _ in web.get(url, {"page": 2}).context["comparisons"]] == [21]


@pytest.mark.parametrize(
    ("route", "suffix", "part"),
    [
        ("export_scores", "csv", b'"mine","answered","83.3'),
        ("export_scores", "md", b"| mine | 83.3"),
        ("export_scores", "tex", rb"\toprule"),
        ("export_outputs", "csv", b'"6","This fucking bus is 7 minutes late","mine",""'),
    ],
)
def test_exports(web, finished, route, suffix, part):
    assert part in downloaded(web.get(reverse(route, args=[finished.pk, suffix])))


@pytest.mark.parametrize(("route", "suffix"), [("export_scores", "svg"), ("export_outputs", "exe")])
def test_an_export_that_does_not_exist_is_404(web, finished, route, suffix):
    assert web.get(reverse(route, args=[finished.pk, suffix])).status_code == 404


def test_it_can_be_renamed(web, finished):
    url = reverse("rename_evaluation", args=[finished.pk])
    assert "Give it a name" in web.post(url, {"name": " "}, follow=True).text
    web.post(url, {"name": "Round 2"})
    assert "Round 2" in web.get(reverse("evaluations")).text


def test_the_baseline_can_be_changed_afterwards(web, finished):
    url = reverse("change_baseline", args=[finished.pk])
    assert "Choose one of this evaluation" in web.post(url, {"baseline": "other"}, follow=True).text
    web.post(url, {"baseline": "mine"})
    worked_through(finished)
    report = json.loads(downloaded(web.get(reverse("export_scores", args=[finished.pk, "json"]))))
    assert [system["rouge"]["p_value"] is None for system in report["systems"].values()] == [False, True]


@pytest.mark.parametrize(
    "name", ["cancel_evaluation", "resume_evaluation", "change_baseline", "rename_evaluation", "delete_evaluation"]
)
def test_only_its_owner_or_an_admin_manages_an_evaluation(name, web, admin, signed_in):
    url = reverse(name, args=[started(make_user(Role.RESEARCHER, "other")).pk])
    assert web.post(url).status_code == 403
    assert signed_in(admin).post(url).status_code == 302
