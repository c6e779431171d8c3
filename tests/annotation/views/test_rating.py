import pytest
from django.urls import reverse

from annotation.judging.serving import serve
from annotation.pool import gather
from tests.annotation.factories import (
    SYSTEMS,
    browser_of,
    let_hold_lapse,
    make_judge,
    open_study,
    rate_all,
    scores,
)


@pytest.fixture
def judge(study):
    return make_judge(study)


@pytest.fixture
def browser(judge):
    """Showing the judge's first item."""
    browser = browser_of(judge)
    browser.get(reverse("rate", args=[judge.study_id]))
    return browser


def answer(browser, judge, position=1, **fields):
    return browser.post(reverse("rate_item", args=[judge.study_id, position]), scores() | fields, follow=True)


def test_nothing_sent_to_a_judge_names_a_system_or_the_study(study, judge, browser):
    pages = [answer(browser, judge, position) for position in range(1, 5)]
    pages += [browser.get(reverse(name, args=[study.pk])) for name in ("guide", "own_ratings", "stop_rating")]
    assert "You have finished" in pages[3].text
    for page in pages:
        assert not any(word in f"{page.text}{page.headers}{page.cookies}" for word in (*SYSTEMS, study.name))


@pytest.mark.parametrize("score", ["0", "6", "4.5", "", "four"])
def test_a_score_out_of_range_is_refused_and_the_others_are_kept(judge, browser, score):
    response = answer(browser, judge, content=2, grammar=score)
    assert (response.status_code, judge.assignments.get().scores) == (400, {})
    assert "Item 1 was not saved. Grammar needs a score from 1 to 5." in response.text
    assert response.context["scores"] == {"content": 2, "civility": 5}


def test_the_judge_is_told_about_a_doubled_and_a_late_answer(study, judge, browser):
    assert "Item 1 is saved" in answer(browser, judge).text
    assert "Item 1 was already saved" in answer(browser, judge).text
    let_hold_lapse(serve(judge))
    for _ in range(3):
        rate_all(make_judge(study))
    assert "Item 2 went to other judges" in answer(browser, judge, 2).text
    assert "Other judges have taken this item" in browser.get(reverse("rate_item", args=[study.pk, 2])).text


@pytest.mark.parametrize(("page", "is_followed"), [("/rate/?a=1", True), ("//elsewhere.example/", False), ("", False)])
def test_an_answer_leads_back_to_the_page_that_sent_it_on_this_site_only(study, browser, page, is_followed):
    response = browser.post(reverse("rate_item", args=[study.pk, 1]), scores() | {"next": page})
    assert response.url == (page if is_followed else reverse("rate", args=[study.pk]))


def test_a_skipped_item_is_offered_again_at_the_end(study, judge, browser):
    answer(browser, judge, skip="yes")
    rate_all(judge)
    assert "Rate an item you skipped" in browser.get(reverse("rate", args=[study.pk])).text
    assert "You rated 4 items" in answer(browser, judge).text


def test_a_judge_reaches_only_their_own_study_and_ratings(researcher, study, judge, browser):
    rate_all(make_judge(study), lambda _: scores(1))
    assert answer(browser, judge, 3).status_code == 404
    assert answer(browser, judge, 10**30).status_code == 404
    assert browser.get(reverse("own_ratings", args=[study.pk])).context["rows"] == []
    for study_id in (open_study(researcher).pk, 10**30):
        assert browser.get(reverse("rate", args=[study_id])).status_code == 403


def test_text_stays_text(researcher):
    study = open_study(researcher, gather([("<b>Damn</b>\0", "a", "<script>x()</script>\ud83d")]))
    page = browser_of(make_judge(study)).get(reverse("rate", args=[study.pk])).text
    assert "&lt;b&gt;Damn&lt;/b&gt;\ufffd" in page
    assert "&lt;script&gt;x()&lt;/script&gt;\ufffd" in page
