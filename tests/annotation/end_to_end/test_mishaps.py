"""A judge whose connection drops, whose browser is shared, or whose hand slips: in Chromium, in both modes."""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.annotation.end_to_end.site import PHONE, arrive_at, create_draft, follow, get_ready, press, running_site
from tests.webapp.end_to_end.browser import assert_well_made, open_page

ANSWERS = "**/rate/*/items/*/"


@pytest.fixture(scope="module", params=["embedded", "server"])
def site(request, tmp_path_factory):
    with running_site(tmp_path_factory.mktemp(request.param), request.param) as site:
        yield site


@pytest.fixture(scope="module")
def lead(site):
    return site.sign_in()


@pytest.fixture
def link(lead):
    """To a new study with no attention checks. The researcher is left on its page of judges."""
    follow(lead, "Studies")
    follow(lead, "New study")
    create_draft(lead)
    lead.get_by_label("One attention check").fill("0")
    press(lead, "Save the design")
    expect(lead.locator("main")).to_contain_text("The design is saved")
    follow(lead, "Open the study")
    press(lead, "Freeze and open")
    press(lead, "Make a link")
    return lead.get_by_label("Address of Link").input_value()


@pytest.fixture
def visit(site):
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(open_page(site.browser, **options))


@pytest.fixture
def judge(visit, link):
    """Looking at their first item."""
    page = visit()
    page.goto(link)
    get_ready(page)
    return page


def stored(lead):
    """Each judge's distinct answers, from the export."""
    rows = map(json.loads, lead.request.get(lead.url.replace("judges/", "exports/ratings.jsonl")).text().splitlines())
    return {(row["judge"], f"{row['content']}{row['grammar']}{row['civility']}") for row in rows if row["judge"]}


def answer_offline(page, keys):
    """And leave the page before the connection is back."""
    page.context.set_offline(True)
    page.keyboard.type(keys)
    expect(page.locator("#toast")).to_contain_text("Your answer is kept")
    # Chromium lifts its emulation from a page that is being left, which could then send the answer itself.
    page.evaluate("() => { window.fetch = () => Promise.reject(); }")
    page.goto("about:blank")
    page.context.set_offline(False)


def chosen(page):
    return "".join(each.input_value() for each in page.locator(".question :checked").all())


def move_study(lead, button, state):
    judges = lead.url
    press(lead, button)
    expect(lead.locator("h1")).to_contain_text(state)
    lead.goto(judges)


@pytest.mark.parametrize(("address", "heading"), [("stop/", "Stop for now"), ("guide/", "How to rate")])
def test_an_offline_answer_is_sent_from_the_next_page_that_opens(lead, judge, address, heading):
    start = judge.url
    answer_offline(judge, "432")
    judge.goto(start + address)
    expect(judge.locator("#announcement")).to_have_text("Item 1 is saved.")
    arrive_at(judge, heading)
    assert stored(lead) == {("J1", "432")}


def test_stopping_says_that_an_answer_is_unsent_until_it_is_saved(lead, judge):
    judge.route(ANSWERS, lambda route: route.abort())
    judge.keyboard.type("432")
    expect(judge.locator("#toast")).to_contain_text("Your answer is kept")
    follow(judge, "Stop for now")
    expect(judge.locator("#unsent")).to_be_visible()
    expect(judge.locator("#progress")).to_contain_text("0 ratings")
    expect(judge.get_by_role("button", name="Forget me")).to_be_hidden()
    assert_well_made(judge)
    judge.unroute(ANSWERS)
    expect(judge.locator("#progress")).to_contain_text("1 rating from")
    expect(judge.locator("#unsent")).to_be_hidden()
    assert stored(lead) == {("J1", "432")}


@pytest.mark.parametrize(
    ("button", "state", "receipt", "ratings"),
    [
        ("Pause", "Paused", "Item 1 is saved.", {("J1", "432")}),
        ("Close the study", "Closed", "Item 1 was not saved, because the study has closed.", set()),
    ],
)
def test_an_offline_answer_meets_a_study_that_has_moved_on(lead, judge, button, state, receipt, ratings):
    start = judge.url
    answer_offline(judge, "432")
    move_study(lead, button, state)
    judge.goto(start)
    expect(judge.locator("#receipts")).to_have_text(receipt)
    assert stored(lead) == ratings


def test_an_accounts_list_of_studies_sends_its_offline_answer(lead, link):
    tab = lead.context.new_page()
    tab.goto(link)
    get_ready(tab)
    answer_offline(tab, "432")
    move_study(lead, "Pause", "Paused")
    tab.goto(link.partition("join/")[0])
    expect(tab.locator(".rows li").first).to_contain_text("As judge J1: 1 rated")
    assert stored(lead) == {("J1", "432")}
    tab.close()


def test_two_tabs_each_keep_their_offline_answer(lead, judge):
    start = judge.url
    judge.keyboard.type("111")
    arrive_at(judge, "Item 2")
    tab = judge.context.new_page()
    tab.goto(f"{start}items/1/")
    judge.context.set_offline(True)
    tab.keyboard.type("222")
    expect(tab.locator("#toast")).to_contain_text("Your answer is kept")
    tab.close()
    answer_offline(judge, "333")
    judge.goto(f"{start}items/")
    expect(judge.locator("#receipts p")).to_have_text(["Item 1 is corrected.", "Item 2 is saved."])
    assert stored(lead) == {("J1", "222"), ("J1", "333")}


def test_an_answer_that_an_earlier_release_kept_is_sent(lead, judge):
    kept = {"url": f"{judge.url}items/1/", "fields": {"version": "0", "content": "4", "grammar": "3", "civility": "2"}}
    key = f"rephrain.answer.{judge.url.split('/')[-2]}.1"
    judge.evaluate("([key, kept]) => localStorage.setItem(key, JSON.stringify(kept))", [key, kept])
    follow(judge, "Stop for now")
    expect(judge.locator("#announcement")).to_have_text("Item 1 is saved.")
    assert stored(lead) == {("J1", "432")}


def test_a_second_judge_in_the_same_browser_rates_as_themselves(lead, judge, link):
    second = judge.context.new_page()
    second.goto(f"{judge.url}stop/")
    personal_link = second.get_by_label("The link").input_value()
    second.goto(link)
    arrive_at(second, "Who is rating?")
    assert_well_made(second)
    get_ready(second, button="Continue as a new judge")
    expect(second.locator(".who")).to_contain_text("You are judge J2")

    # The first judge's tab is still open, at an item with the same number.
    judge.keyboard.type("111")
    expect(judge.locator("#toast")).to_contain_text("no longer signed in as the judge who gave the answer")
    second.keyboard.type("555")
    expect(second.locator("#announcement")).to_have_text("Item 1 is saved.")
    assert stored(lead) == {("J2", "555")}

    follow(second, "Not you?")
    assert_well_made(second)
    press(second, "Forget J2")
    expect(second.locator("#unsent")).to_be_visible()
    assert_well_made(second)
    second.goto(personal_link)
    expect(second.locator("#announcement")).to_have_text("Item 1 is saved.")
    assert stored(lead) == {("J1", "111"), ("J2", "555")}


def test_a_double_click_on_skip_skips_one_item(judge):
    judge.keyboard.type("555")
    arrive_at(judge, "Item 2")
    judge.get_by_role("button", name="Skip").click()
    arrive_at(judge, "Item 3")
    judge.get_by_role("button", name="Skip").hover()
    judge.mouse.down(click_count=2)
    judge.mouse.up(click_count=2)
    judge.keyboard.type("444")
    expect(judge.locator("#announcement")).to_have_text("Item 3 is saved.")


def test_a_double_tap_does_nothing_to_the_next_screen(visit, link):
    phone = visit(**PHONE)
    phone.goto(link)
    get_ready(phone)
    # The moment after the first tap lasts for as long as the test needs.
    phone.evaluate("window.setTimeout = () => {}; 0")
    skip = phone.get_by_role("button", name="Skip")
    skip.tap()
    arrive_at(phone, "Item 2")
    skip.scroll_into_view_if_needed()
    box = skip.bounding_box()
    phone.mouse.click(box["x"] + 9, box["y"] + 9)
    phone.keyboard.type("444")
    expect(phone.locator("#announcement")).to_have_text("Item 2 is saved.")


def test_backspace_takes_back_answers_before_it_leaves_the_item(lead, judge):
    judge.keyboard.type("123")
    arrive_at(judge, "Item 2")
    judge.keyboard.type("45")
    judge.keyboard.press("Backspace")
    assert chosen(judge) == "4"
    judge.keyboard.type("33")
    arrive_at(judge, "Item 3")
    judge.get_by_role("radio", name="2").first.click()
    judge.keyboard.press("Backspace")
    assert (chosen(judge), judge.locator("h1").inner_text()) == ("", "Item 3")
    judge.keyboard.press("Backspace")
    arrive_at(judge, "Item 2")
    judge.keyboard.type("1")
    judge.keyboard.press("Backspace")
    assert chosen(judge) == "433"
    assert stored(lead) == {("J1", "123"), ("J1", "433")}


def test_a_half_answered_item_keeps_its_ticks_over_a_look_at_another_page(lead, judge):
    judge.keyboard.type("555")
    arrive_at(judge, "Item 2")
    judge.keyboard.type("4")
    judge.get_by_role("group").nth(1).get_by_role("radio", name="3").check()
    follow(judge, "Rubric")
    follow(judge, "Back to rating")
    arrive_at(judge, "Item 2")
    assert chosen(judge) == "43"
    judge.keyboard.press("Backspace")
    follow(judge, "Back")
    arrive_at(judge, "Item 1")
    assert chosen(judge) == "555"
    judge.keyboard.type("444")
    arrive_at(judge, "Item 2")
    assert chosen(judge) == "4"
    judge.keyboard.type("21")
    arrive_at(judge, "Item 3")
    assert chosen(judge) == ""
    assert [key for key in judge.evaluate("Object.keys(sessionStorage)") if key.startswith("ticks.")] == []
    assert stored(lead) == {("J1", "444"), ("J1", "421")}


def test_one_judges_ticks_are_not_shown_to_the_next_in_the_same_tab(judge, link):
    judge.keyboard.type("43")
    follow(judge, "Stop for now")
    press(judge, "Forget me on this browser")
    arrive_at(judge, "This browser has forgotten")
    judge.goto(link)
    get_ready(judge)
    assert chosen(judge) == ""
