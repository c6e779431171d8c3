"""One moderator loses nothing that they typed or decided, with the real models and Chromium."""

import csv
import io
import re

from playwright.sync_api import expect

from tests.webapp.end_to_end.browser import assert_well_made, card, export, paste_lines
from tests.webapp.end_to_end.test_embedded import BUS, POLITE, PRINTER, browser, page, site  # noqa: F401

# ruff: noqa: F811

THREAT = "I will kill you and your family"
WARNS = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"


def review(page, *lines):
    paste_lines(page, lines)
    expect(page.locator("#progress")).to_contain_text("All checked")


def editor(page):
    return page.get_by_label("Your version")


def exported_decisions(page, link):
    return [row["rephrain_decision"] for row in csv.DictReader(io.StringIO(export(page, link)))]


def test_an_export_from_to_review_holds_what_was_decided_there(page):
    review(page, POLITE, BUS, PRINTER)
    page.goto(page.url + "?show=review")
    page.keyboard.press("r")
    expect(card(page, 2)).to_contain_text("Rejected")
    assert exported_decisions(page, "CSV") == ["", "rejected", ""]
    assert exported_decisions(page, "as CSV") == [""]
    assert_well_made(page)
    page.keyboard.press("o")
    for link in ("Export the results", "CSV"):
        assert exported_decisions(page, link) == ["", "rejected", "kept"]


def test_each_rewrite_keeps_its_own_draft_and_an_undone_edit(page):
    page.get_by_text("Compare systems").first.click()
    page.locator("#paste [value=remove]").check()
    page.get_by_label("Paste one comment").fill(BUS)
    page.keyboard.press("Control+Enter")
    expect(card(page, 1)).to_contain_class("current")
    expect(card(page, 1).locator(".made-with")).to_contain_text("Rules 0 · models")
    second = card(page, 1).locator(".candidate input").nth(1).get_attribute("data-text")

    def assert_both_are_there():
        page.keyboard.type("2e")
        expect(editor(page)).to_have_value(second)
        page.keyboard.press("Escape")
        page.keyboard.type("1e")
        expect(editor(page)).to_have_value("The bus has not come")

    page.keyboard.type("1e")
    editor(page).fill("The bus has not come")
    page.keyboard.press("Escape")
    assert_both_are_there()
    page.keyboard.press("Control+Enter")
    page.keyboard.press("u")
    expect(page.locator("#toast")).to_contain_text("undone")
    assert_both_are_there()


def test_a_failed_save_stays_in_sight_until_it_is_made_good_or_dismissed(page):
    review(page, BUS, PRINTER, BUS)
    toast = page.locator("#toast")
    page.route(re.compile("/comments/[12]/decide/"), lambda route: route.abort())
    page.keyboard.type("rrr")
    expect(toast).to_contain_text("Comment 3: rejected")
    expect(toast.locator(".error")).to_contain_text(["Comment 1 was not saved", "Comment 2 was not saved"])
    assert_well_made(page)

    page.unroute_all()
    card(page, 1).get_by_role("button", name="Reject").click()
    expect(toast.locator(".error")).to_have_count(1)
    expect(toast).to_contain_text("Comment 2 was not saved")
    toast.get_by_role("button", name="Dismiss").click()
    expect(toast.locator(".error")).to_have_count(0)


def test_undoing_a_decision_that_then_fails_leaves_the_one_before(page):
    review(page, BUS, PRINTER, BUS)
    with page.expect_request("**/comments/2/decide/"):
        held = []
        page.route("**/comments/2/decide/", lambda route: held.append(route))
        page.keyboard.type("rru")
    page.keyboard.press("r")
    held[0].abort()
    expect(card(page, 3)).to_contain_text("Rejected")
    assert exported_decisions(page, "CSV") == ["rejected", "", "rejected"]


def test_an_edit_that_still_offends_is_saved_only_when_confirmed(page):
    review(page, THREAT, BUS)
    question = page.get_by_role("alertdialog")
    page.keyboard.press("e")
    page.keyboard.press("Control+Enter")
    expect(question).to_contain_text("the same as the original")
    assert_well_made(page)
    page.keyboard.press("Enter")
    expect(editor(page)).to_be_focused()
    assert exported_decisions(page, "CSV") == ["", ""]

    editor(page).fill("The fucking bus is late")
    editor(page).press("Control+Enter")
    expect(question).to_contain_text("still offends")
    question.get_by_role("button", name="Save it anyway").click()
    expect(card(page, 1).locator(".final")).to_have_text("The fucking bus is late")
    expect(page.locator("#toast .error")).to_have_count(0)


def test_an_example_leaves_the_pasted_text_where_it_is(page):
    box = page.get_by_label("Paste one comment")
    box.fill(POLITE)
    with page.expect_popup() as popup:
        page.get_by_role("button", name="A mixed thread").click()
    expect(popup.value.locator(".card")).to_have_count(5)
    expect(box).to_have_value(POLITE)
    assert page.evaluate(WARNS)
    box.press("Control+Enter")
    expect(page.locator(".card .source")).to_have_text([POLITE])


def test_an_upload_asks_before_it_discards_the_pasted_text(page):
    box = page.get_by_label("Paste one comment")
    box.fill(POLITE)
    page.get_by_label("Or upload a file").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"Hi"})
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Upload", exact=True).click()
    assert "Discard it" in asked[0]
    expect(box).to_have_value(POLITE)
    expect(page.locator("#upload")).not_to_have_attribute("aria-busy", "true")
