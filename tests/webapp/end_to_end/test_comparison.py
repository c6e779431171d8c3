"""Several systems side by side, with the real models and Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.webapp.end_to_end.browser import SIGN_IN_LINK, assert_well_made, card, chromium, export, open_page
from tests.webapp.end_to_end.processes import rephrain

COMMENTS = ["This damn bus is late again", "My black cat sleeps all day", "I will kill you and your family"]


@pytest.fixture
def page(tmp_path):
    with rephrain(["serve", "--port", "0"], tmp_path / "site.log") as server, chromium() as browser:
        link = server.wait_for_line(SIGN_IN_LINK)
        with open_page(browser) as page:
            page.goto(link)
            yield page
    assert "Traceback" not in server.log.read_text()


def output(page, position, system):
    return card(page, position).locator(f"[data-system='{system}']")


def test_a_researcher_compares_systems_and_sees_how_an_output_was_made(page):
    form = page.locator("#paste")
    expect(form.get_by_label("Mask and fill")).to_be_hidden()
    form.get_by_text("Compare systems").click()
    for system in ("rgs", "remove", "copy"):
        form.locator(f"[value={system}]").check()
    expect(form.locator("summary")).to_have_text("Compare systems: auto, rgs, remove, copy")
    assert_well_made(page)
    form.get_by_label("Paste one comment").fill("\n".join(COMMENTS))
    form.get_by_label("Each line is a separate comment").check()
    form.get_by_role("button", name="Check 3 comments").click()

    expect(page.locator("#progress")).to_contain_text("All checked")
    expect(output(page, 1, "remove").locator("del")).to_have_text("damn")
    expect(output(page, 1, "rgs")).to_contain_text("Fluency")
    expect(output(page, 1, "copy")).to_contain_text("It still offends.")
    expect(output(page, 2, "auto")).to_contain_text("Left alone.")
    expect(card(page, 2)).to_contain_text("detector finds no offence")
    expect(output(page, 3, "auto")).to_contain_text("A politer threat is still a threat.")
    assert_well_made(page)

    page.keyboard.press("b")
    opener, steps = output(page, 1, "rgs").get_by_text("How this was made"), page.locator("#steps")
    opener.press("Enter")
    expect(steps.locator("h4")).to_have_text(["1. Tag", "2. Retrieve", "3. Generate", "4. Select"])
    expect(steps.locator(".chosen")).to_contain_text(output(page, 1, "rgs").locator("input").get_attribute("data-text"))
    word = steps.get_by_role("row", name="[BW]").locator(".blurrable")
    page.mouse.move(0, 0)
    expect(word).not_to_have_css("filter", "none")
    page.keyboard.press("Tab")
    expect(word).to_have_css("filter", "none")
    assert_well_made(page)
    page.set_viewport_size({"width": 360, "height": 740})
    assert_well_made(page)
    assert steps.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()
    assert_well_made(page)

    page.keyboard.type("3a")
    expect(card(page, 1)).to_contain_text("from remove")
    output(page, 2, "remove").locator("input").check()
    page.keyboard.press("e")
    expect(page.get_by_label("Your version")).to_have_value("My cat sleeps all day")
    page.keyboard.press("Control+Enter")
    expect(card(page, 2)).to_contain_text("Edited")
    card(page, 3).get_by_role("button", name="Accept").click()
    expect(page.locator("#toast")).to_contain_text("choose one before you accept it")
    rows = [json.loads(line) for line in export(page, "JSONL").splitlines()]
    assert [(row["rephrain_final_text"], row["rephrain_final_system"]) for row in rows] == [
        ("This bus is late again", "remove"),
        ("My cat sleeps all day", None),
        (None, None),
    ]
