"""Rules changed in Chromium reach a Celery worker that is already running."""

import json
from contextlib import ExitStack

import psycopg
from playwright.sync_api import expect

from tests.webapp.end_to_end.browser import (
    SIGN_IN_LINK,
    assert_well_made,
    card,
    chromium,
    open_page,
    paste_lines,
)
from tests.webapp.end_to_end.processes import free_port, postgresql, redis, rephrain

COMMENTS = ["This damn bus is late again", "We ordered it from acme"]


def checked(page, database_url):
    """Each comment's status, and the version of the rules that the worker stored with it."""
    paste_lines(page, COMMENTS)
    expect(page.locator("#progress")).to_contain_text("All checked")
    with psycopg.connect(database_url) as database:
        rows = database.execute("SELECT findings FROM batches_comment ORDER BY id").fetchall()
    results = [json.loads(findings) for (findings,) in rows[-len(COMMENTS) :]]
    return [(result["status"], result["made_with"]["rules"]) for result in results]


def test_a_running_worker_follows_each_change(tmp_path):
    port = free_port()
    with ExitStack() as stack:
        start = stack.enter_context
        page = start(open_page(start(chromium())))
        urls = {"DATABASE_URL": start(postgresql(tmp_path / "db.log")), "REDIS_URL": f"redis://127.0.0.1:{port}/0"}
        start(redis(port, tmp_path / "redis.log"))
        site = start(rephrain(["serve", "--port", "0"], tmp_path / "site.log", **urls))
        page.goto(site.wait_for_line(SIGN_IN_LINK))
        start(rephrain(["worker"], tmp_path / "worker.log", **urls))
        assert checked(page, urls["DATABASE_URL"]) == [("rewritten", "0"), ("clean", "0")]

        mark, dialog = card(page, 1).locator("mark"), page.get_by_role("dialog", name="Is this offensive?")
        mark.click()
        dialog.get_by_role("button", name="This isn't offensive").click()
        dialog.get_by_role("button", name="Undo").click()
        expect(dialog).to_contain_text("Undone")
        # As a live update does.
        mark.evaluate("mark => mark.replaceWith(mark.cloneNode(true))")
        page.keyboard.press("Escape")
        expect(mark).to_be_focused()
        page.keyboard.press("Enter")
        expect(dialog.get_by_role("button", name="This isn't offensive")).to_be_focused()
        assert_well_made(page)
        page.keyboard.press("Enter")
        expect(dialog.get_by_role("button", name="Done")).to_be_focused()
        page.keyboard.press("Enter")
        expect(mark).to_contain_class("allowed")

        page.get_by_role("link", name="Rules", exact=True).click()
        page.get_by_label("Word or phrase").fill("acme")
        page.get_by_label("Replace with").fill("the supplier")
        page.get_by_label("Try it first").fill(COMMENTS[1])
        page.get_by_role("button", name="Try it").click()
        expect(page.locator("#trial")).to_contain_text("We ordered it from the supplier")
        page.get_by_role("button", name="Add the rule").click()
        expect(page.get_by_role("link", name="Version 4")).to_be_visible()
        page.set_viewport_size({"width": 360, "height": 700})
        assert_well_made(page)

        assert checked(page, urls["DATABASE_URL"]) == [("clean", "4"), ("rewritten", "4")]
    assert "Traceback" not in site.log.read_text()


def test_an_import_is_looked_at_and_read_another_way_before_it_is_saved(tmp_path):
    with (
        chromium() as browser,
        open_page(browser) as page,
        rephrain(["serve", "--port", "0"], tmp_path / "site.log") as site,
    ):
        page.goto(site.wait_for_line(SIGN_IN_LINK))
        page.get_by_role("link", name="Rules", exact=True).click()
        file = {"name": "words.csv", "mimeType": "text/csv", "buffer": b"twit\nyeah,right\n"}
        page.get_by_label("A file of watched words").set_input_files(file)
        page.get_by_role("button", name="Import to the block list").click()
        expect(page.locator(".rule-rows .title")).to_have_text(["twit", "yeah"])
        page.get_by_role("button", name="Read each whole line as one rule").click()
        expect(page.locator(".rule-rows .title")).to_have_text(["twit", "yeah,right"])
        page.set_viewport_size({"width": 390, "height": 700})
        assert_well_made(page)
        page.get_by_role("button", name="Save 2 rules").click()
        expect(page.get_by_role("link", name="Version 1")).to_be_visible()
        expect(page.locator(".rule-rows .title")).to_have_text(["twit", "yeah,right"])
