"""A study from creation to export, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from annotation.reports.summary import as_dict
from tests.annotation.end_to_end.site import (
    PHONE,
    TABLE,
    arrive_at,
    create_draft,
    finish,
    follow,
    get_ready,
    keys_for,
    press,
    running_site,
    tap,
)
from tests.annotation.ratings_tables import figures_of
from tests.webapp.end_to_end.browser import assert_well_made, broken_words, export


@pytest.fixture
def site(tmp_path):
    with running_site(tmp_path) as site:
        yield site


def test_long_labels_of_a_scale_stay_whole_on_a_phone(site):
    lead = site.visit(re.search(r"http\S+", site.manage("sign_in_link"))[0], **PHONE)
    lead.goto(f"http://127.0.0.1:{site.port}/studies/new/")
    lead.get_by_label("Or a table").set_input_files({"name": "pilot.csv", "mimeType": "text/csv", "buffer": TABLE})
    press(lead, "Create the draft")
    follow(lead, "Rubric")
    lead.get_by_label("Label for 1").first.fill("Incomprehensible")
    press(lead, "Save the rubric")
    follow(lead, "Preview as a judge")
    get_ready(lead)
    expect(lead.locator(".scale").first).to_contain_text("Incomprehensible")
    assert broken_words(lead.locator(".scale label")) == []
    assert_well_made(lead)


def test_three_judges_take_a_study_from_creation_to_export(site):
    lead = site.sign_in()
    follow(lead, "Studies")
    follow(lead, "New study")
    assert_well_made(lead)
    create_draft(lead)
    lead.get_by_label("One attention check").fill("4")
    lead.get_by_label("Your note to judges").fill("Questions go to the forum's team.")
    press(lead, "Save the design")
    expect(lead.locator("main")).to_contain_text("The design is saved")
    assert_well_made(lead)
    for section in ("Items", "Rubric"):
        follow(lead, section)
        assert_well_made(lead)
    follow(lead, "Preview as a judge")
    get_ready(lead)
    lead.keyboard.type("111")
    arrive_at(lead, "Item 2")
    follow(lead, "Leave the preview")
    follow(lead, "Open the study")
    assert_well_made(lead)
    press(lead, "Freeze and open")
    press(lead, "Make a link")
    link = lead.get_by_label("Address of Link").input_value()
    follow(lead, "Results")
    expect(lead.locator("#figures")).to_contain_text("0 of 12 ratings")

    # By keyboard: a slip that is corrected, and a skip that is made up for.
    first = site.visit(link)
    received = []
    first.on("response", lambda response: received.append(response.url + str(response.headers)))
    get_ready(first, assert_well_made)
    right = keys_for(first)
    first.keyboard.type("111")
    arrive_at(first, "Item 2")
    expect(first.locator("h1")).to_be_focused()
    first.keyboard.press("Backspace")
    arrive_at(first, "Item 1")
    first.keyboard.type(right)
    expect(first.locator("#announcement")).to_have_text("Item 1 is corrected.")
    if "choose" in first.locator("#output").inner_text():
        first.keyboard.type(keys_for(first))
        arrive_at(first, "Item 3")
    first.keyboard.press("s")
    expect(first.locator("#announcement")).to_contain_text("is skipped")
    finish(first)
    assert_well_made(first)
    follow(first, "Rate an item you skipped")
    finish(first)
    follow(first, "Your ratings")
    assert_well_made(first)
    assert not re.search("aardvark|bittern", "".join(received) + first.content())

    # The connection drops, and then the site dies and the judge closes the tab.
    second = site.visit(link)
    get_ready(second)
    second.context.set_offline(True)
    second.keyboard.type(keys_for(second))
    expect(second.locator("#toast")).to_contain_text("Your answer is kept")
    second.context.set_offline(False)
    expect(second.locator("#announcement")).to_have_text("Item 1 is saved.")
    site.server.kill()
    second.keyboard.type(keys_for(second))
    expect(second.locator("#toast")).to_contain_text("Your answer is kept")
    second.goto("about:blank")
    site.start("restarted.log")
    second.goto(link)
    expect(second.locator("#announcement")).to_have_text("Item 2 is saved.")
    press(second, "Go on as J2")
    arrive_at(second, "Item 3")
    finish(second)

    # Begun at a desk, and finished on a phone.
    third = site.visit(link)
    get_ready(third)
    follow(third, "Stop for now")
    assert_well_made(third)
    phone = site.visit(third.get_by_label("The link").input_value(), **PHONE)
    arrive_at(phone, "Item 1")
    assert_well_made(phone)
    finish(phone, tap)

    expect(lead.locator("#figures")).to_contain_text("12 of 12 ratings")
    assert lead.locator("#systems tbody tr").first.locator("td span").all_inner_texts() == [
        *("4.67", "5.00", "4.00"),
        *("100.0%", "100.0%", "66.7%"),
    ]
    assert_well_made(lead)
    lead.set_viewport_size(PHONE["viewport"])
    press(lead, "Dark")
    assert_well_made(lead)
    follow(lead, "Judges")
    expect(lead.locator("#judges tbody tr")).to_contain_text(["1 of 1"] * 3)
    assert_well_made(lead)
    lead.get_by_label("Account").select_option(label="admin")
    press(lead, "Add as a judge")
    for name in ("J1", "Rate", "Studies"):
        follow(lead, name)
        assert_well_made(lead)
    follow(lead, "pilot")
    press(lead, "Close the study")
    expect(lead.locator("h1")).to_contain_text("Closed")
    follow(lead, "Export")
    assert_well_made(lead)
    expect(lead.locator("#method")).to_contain_text("The 12 ratings came from 3 people")
    summary = json.loads(export(lead, "Summary as JSON"))
    assert (summary["systems"]["bittern"]["success"], summary["alpha"]["content"]) == (1 / 3, 1)
    assert as_dict(figures_of(export(lead, "Ratings as CSV"))) == summary
    assert r"aardvark & 3 &" in export(lead, "Summary as LaTeX")

    follow(phone, "Withdraw")
    assert_well_made(phone)
    press(phone, "Withdraw and erase my ratings")
    arrive_at(phone, "You have withdrawn")
    follow(lead, "Results")
    expect(lead.locator("#figures")).to_contain_text("8 of 12 ratings")
