"""Two judges who use one browser."""

import pytest
from django.urls import reverse

from annotation.judging import links
from annotation.judging.membership import add_member, consent
from annotation.judging.serving import serve
from annotation.models import Assignment, Judge
from tests.annotation.factories import CONSENT, browser_of, from_prolific, make_invitation, make_judge, scores
from tests.webapp.factories import PASSWORD, make_user
from webapp.accounts.roles import Role


@pytest.fixture
def first(study):
    judge = make_judge(study)
    serve(judge)
    return judge


@pytest.fixture
def browser(first):
    return browser_of(first)


@pytest.fixture
def annotator(db):
    return make_user(Role.ANNOTATOR)


def sign_in(browser, user):
    assert browser.post(reverse("sign_in"), {"username": user.username, "password": PASSWORD}).status_code == 302


def judge_in(browser, study):
    page = browser.get(reverse("withdraw", args=[study.pk]))
    return str(page.context["judge"]) if page.status_code == 200 else None


@pytest.mark.parametrize("is_same_link", [True, False])
def test_an_invitation_asks_who_it_is_and_a_newcomer_consents(study, first, browser, is_same_link):
    path = links.invitation_path(first.invitation if is_same_link else make_invitation(study))
    page = browser.get(path).text
    assert ("Go on as J1" in page, "Content warning" in page, "Withdraw</a>" in page) == (True, True, False)
    browser.post(path, {"replaces": "J1"})
    assert Judge.objects.count() == 1
    for _ in range(2):
        browser.post(path, CONSENT | {"replaces": "J1"})
    assert (judge_in(browser, study), Judge.objects.count()) == ("J2", 2)


def test_a_judge_who_comes_back_by_a_spent_invitation_goes_on(study, first, browser):
    study.invitations.update(places=1)
    path = links.invitation_path(first.invitation)
    page = browser.post(path, CONSENT | {"replaces": "J1"}).text
    assert ("Go on as J1" in page, "is taken" in page, "Content warning" in page) == (True, True, False)
    assert "Item 1" in browser.post(path, {"judge": "J1"}, follow=True).text


def test_a_consent_page_left_open_does_not_lead_in_as_the_judge_who_joined_since(first, browser):
    assert "Who is rating?" in browser.post(links.invitation_path(first.invitation), CONSENT | {"replaces": ""}).text


def test_an_account_is_its_own_judge_and_consents(study, browser, annotator):
    add_member(study, annotator)
    sign_in(browser, annotator)
    assert "Content warning" in browser.get(reverse("rate", args=[study.pk]), follow=True).text
    assert judge_in(browser, study) == "J2"


def test_an_account_that_is_no_judge_does_not_inherit_one(study, first, browser, annotator):
    sign_in(browser, annotator)
    assert judge_in(browser, study) is None
    browser.post(links.invitation_path(first.invitation), CONSENT | {"replaces": "J1"})
    assert (judge_in(browser, study), Judge.objects.get(number=2).user) == ("J2", annotator)


def test_a_judge_who_signs_in_for_other_work_can_say_that_it_is_still_them(study, first, browser, annotator):
    sign_in(browser, annotator)
    browser.post(links.invitation_path(first.invitation), {"judge": "J1"})
    assert judge_in(browser, study) == "J1"


def test_a_personal_link_leads_in_a_signed_in_browser_until_the_account_opens_its_own_list(
    study, first, annotator, signed_in
):
    add_member(study, annotator)
    browser = signed_in(annotator)
    browser.get(links.personal_path(first))
    assert judge_in(browser, study) == "J1"
    assert "As judge J2" in browser.get(reverse("my_studies")).text
    assert judge_in(browser, study) == "J2"


def test_an_invitation_in_a_judges_signed_in_browser_offers_to_sign_out(study, annotator, signed_in):
    add_member(study, annotator)
    browser, path = signed_in(annotator), links.invitation_path(make_invitation(study))
    assert "Sign out first" in browser.get(path).text
    assert "Content warning" in browser.post(reverse("sign_out"), {"next": path}, follow=True).text


@pytest.mark.parametrize("route", ["rate_item", "withdraw", "stop_rating", "begin_rating", "someone_else", "consent"])
def test_a_form_in_the_first_judges_tab_does_nothing_to_the_second(study, browser, route):
    serve(second := make_judge(study))
    browser.get(links.personal_path(second))
    url = reverse(route, args=[study.pk, 1] if route == "rate_item" else [study.pk])
    assert browser.post(url, scores() | {"judge": "J1"}).status_code == 409
    assert (judge_in(browser, study), Assignment.objects.filter(version=0).count()) == ("J2", 2)


def test_every_screen_says_who_you_are_and_its_forms_do_too(study, browser):
    routes = ("rate", "guide", "own_ratings", "stop_rating", "withdraw", "someone_else")
    urls = [reverse(route, args=[study.pk]) for route in routes]
    for url in (*urls, reverse("practice", args=[study.pk, 3]) + "?content=1&grammar=1&civility=1"):
        page = browser.get(url).text
        assert "You are <strong>judge J1</strong>" in page
        assert page.count('method="post"') == page.count('name="judge" value="J1"')


def test_an_account_and_a_participant_are_named(study, client, annotator, signed_in):
    consent(add_member(study, annotator))
    assert f"with the account {annotator}" in signed_in(annotator).get(reverse("guide", args=[study.pk])).text
    path = from_prolific(make_invitation(study, completion_code="C1A2"))
    assert "Prolific participant p1" in client.post(path, CONSENT, follow=True).text


def test_someone_else_gets_out_without_the_judges_link(study, browser, annotator, signed_in):
    add_member(study, annotator)
    for each in (browser, signed_in(annotator)):
        assert "/rate/resume/" not in each.post(reverse("someone_else", args=[study.pk])).text
        assert judge_in(each, study) is None
    assert not Judge.objects.filter(has_withdrawn=True).exists()
