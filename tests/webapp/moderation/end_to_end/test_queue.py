"""From a forum to a moderator and back, with the real models and Chromium."""

import re

import urllib3
from playwright.sync_api import expect

from tests.webapp.api.calls import CIVIL, RUDE
from tests.webapp.api.end_to_end.conftest import site  # noqa: F401
from tests.webapp.end_to_end.browser import assert_well_made, card, chromium, open_page
from tests.webapp.moderation.factories import CORAL_SECRET, coral_request, coral_signature
from tests.webapp.moderation.receiver import webhook_receiver
from tests.webapp.waiting import PATIENCE_SECONDS, wait_for

WIDE, NARROW = {"width": 1280, "height": 800}, {"width": 360, "height": 740}


def look_at(page):
    for size in (NARROW, WIDE):
        page.set_viewport_size(size)
        assert_well_made(page)


def connect_the_forum(page, receiver):
    """Gives the webhooks' secret."""
    page.get_by_role("link", name="set one").click()
    page.get_by_label("Address").fill(receiver.url)
    page.get_by_role("button", name="Save the address").click()
    page.get_by_role("button", name="Send a test event").click()
    expect(page.get_by_text("The test event was delivered")).to_be_visible()
    page.get_by_label("Signing secret to add").fill(CORAL_SECRET)
    page.get_by_role("button", name="Save for Coral").click()
    expect(page.get_by_text("Remove the one that ends in")).to_be_visible()
    page.get_by_text("Show the secret").click()
    look_at(page)
    return page.locator(".secret code").inner_text()


def send_as_coral(address, body):
    content = coral_request(body)
    headers = {"X-Coral-Signature": coral_signature(content, CORAL_SECRET)}
    return urllib3.request(
        "POST", f"{address}/integrations/coral", body=content, headers=headers, timeout=PATIENCE_SECONDS
    )


def delete_author(page, address, author_id):
    page.goto(f"{address}/privacy/")
    look_at(page)
    page.get_by_label("The author's id").check()
    page.get_by_label("The id or text").fill(author_id)
    page.get_by_role("button", name="Show what will go").click()
    expect(page.get_by_text("Queue item 2")).to_be_visible()
    look_at(page)
    page.get_by_role("button", name="Delete them all").click()
    expect(page.get_by_text("Latest deletions")).to_be_visible()


def test_comments_arrive_are_decided_by_keyboard_and_the_forum_is_told(site):  # noqa: F811
    with webhook_receiver() as receiver, chromium() as browser, open_page(browser) as page:
        page.goto(site.sign_in_link)
        page.get_by_role("link", name="Queue", exact=True).click()
        expect(page.get_by_text("No comments yet")).to_be_visible()
        secret = connect_the_forum(page, receiver)
        page.get_by_role("link", name="Queue", exact=True).click()

        details = {"forum_id": "c-1", "link": "https://forum.example.org/t/1", "parent_text": "Any news of the 42?"}
        site.call("POST", "/api/v1/check", json={"text": RUDE, "store": True, **details})
        expect(card(page, 1).locator("del").first).to_have_text("damn")
        assert send_as_coral(site.address, "<div>I will kill you and your family</div>").json()["actions"]
        expect(page.locator("#worse")).to_contain_text("1 new comment")
        card(page, 1).get_by_text("In reply to").click()
        look_at(page)
        page.keyboard.press("w")
        expect(page.locator(".card .number")).to_have_text([re.compile("2$"), re.compile("1$")])
        expect(card(page, 2)).to_have_class(re.compile("current"))

        page.keyboard.type("ra")
        expect(card(page, 1)).to_contain_text("Rewrite suggested")
        page.keyboard.press("u")
        expect(card(page, 1)).to_contain_text("Rewrite ready")
        page.keyboard.press("e")
        expect(page.locator("#recheck")).to_contain_text("Fluency")
        page.keyboard.type(", sadly")
        page.keyboard.press("Control+Enter")
        card(page, 1).get_by_text("History").click()
        expect(card(page, 1).locator("ol li")).to_have_count(3)
        look_at(page)

        wait_for(lambda: len(receiver.received) == 5)
        assert all(each.is_signed_with(secret) for each in receiver.received)
        events = [each.event["data"] for each in receiver.received[1:]]
        assert [(data["item"]["forum_id"], data["action"], data["suggestion"]) for data in events] == [
            (None, "reject", None),
            ("c-1", "suggest", CIVIL),
            ("c-1", "reopen", None),
            ("c-1", "suggest", f"{CIVIL}, sadly"),
        ]

        with page.context.new_page() as other_tab:
            delete_author(other_tab, site.address, "author-1")
        expect(card(page, 2)).to_have_count(0)
