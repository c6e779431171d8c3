"""An admin in Chromium, in both modes, with a forum that takes its webhooks over HTTPS."""

import os
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
from playwright.sync_api import expect

from tests.webapp.end_to_end.browser import assert_well_made, card, chromium, open_page
from tests.webapp.end_to_end.installation import Installation, embedded_mode, server_mode
from tests.webapp.end_to_end.processes import REPHRAIN
from tests.webapp.factories import PASSWORD
from tests.webapp.moderation.end_to_end.test_queue import look_at
from tests.webapp.moderation.receiver import answering, make_certificate, webhook_receiver
from tests.webapp.privacy.searching import files_holding
from tests.webapp.waiting import wait_for

PRIVATE = "zebrafinch"


@dataclass
class Site:
    installation: Installation
    folder: Path

    def store(self, text, **details):
        response = self.installation.client.api("check", {"text": text, "store": True, **details})
        number = int(response.headers["Rephrain-Queue-Item"])
        wait_for(lambda: self.installation.client.api(f"queue/{number}").json()["state"] == "waiting")
        return number

    def execute(self, statement):
        url = self.installation.environment.get("DATABASE_URL")
        database = psycopg.connect(url) if url else sqlite3.connect(self.folder / "home" / "rephrain.sqlite3")
        with closing(database), database:
            return database.execute(statement).fetchall()

    def holds(self, word):
        tables = ("moderation_item", "moderation_decisionrecord", "batches_comment", "batches_batch")
        return any(word in str(self.execute(f"SELECT * FROM {table}")) for table in tables)


@pytest.fixture(scope="module", params=[embedded_mode, server_mode])
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with request.param(folder, SSL_CERT_FILE=str(make_certificate(folder))) as installation:
        yield Site(installation, folder)
    assert not [log for log in folder.glob("*.log") if PRIVATE in log.read_text() or "Traceback" in log.read_text()]


@pytest.fixture
def page(site):
    """The admin's, who has just come in by link."""
    environment = os.environ | site.installation.environment | {"REPHRAIN_HOME": str(site.folder / "home")}
    link = subprocess.check_output([*REPHRAIN, "manage", "sign_in_link"], env=environment, text=True)
    with chromium() as browser, open_page(browser, base_url=site.installation.client.address) as page:
        page.goto(urlsplit(link.strip()).path)
        yield page


def test_deleting_by_author_leaves_none_of_their_text_and_says_what_it_cannot_reach(site, page):
    site.store(f"My damn {PRIVATE} is late", forum_id="c-1", author_id="u-1")
    parent = {"parent_id": "c-2", "parent_author_id": "u-1", "parent_text": f"I keep a {PRIVATE}"}
    reply = site.store("That damn bird again", forum_id="c-3", author_id="u-2", **parent)
    site.installation.client.submit([{"text": f"Feed the {PRIVATE}", "author_id": "u-1"}, "Thanks for the help"])
    with page.context.new_page() as queue:
        queue.goto("/queue/")
        expect(card(queue, reply)).to_contain_text(PRIVATE)
        page.goto("/privacy/")
        page.get_by_label("The author's id").check()
        page.get_by_label("The id or text").fill("u-1")
        page.get_by_role("button", name="Show what will go").click()
        expect(page.locator(".excerpt").filter(has_text=PRIVATE)).to_have_count(3)
        expect(page.get_by_role("heading", name="What deleting can't reach")).to_be_visible()
        look_at(page)
        page.get_by_role("button", name="Delete them all").click()
        expect(page.get_by_text("no telling whose they are: 1.")).to_be_visible()
        look_at(page)
        queue.bring_to_front()
        expect(queue.locator("main")).not_to_contain_text(PRIVATE)
        expect(card(queue, reply)).to_contain_text("bird again")
    assert (site.holds(PRIVATE), site.holds("u-1"), site.holds("Thanks for the help")) == (False, False, True)
    assert files_holding(PRIVATE, site.folder / "home") == []


def test_retention_takes_an_old_comment_from_under_a_new_reply(site, page):
    old = site.store("An old damn kittiwake", forum_id="c-4", author_id="u-4")
    site.store("A new damn reply", author_id="u-5", parent_id="c-4", parent_text="An old damn kittiwake")
    site.execute(f"UPDATE moderation_item SET received_at = '2001-01-01 00:00:00' WHERE id = {old} RETURNING id")
    page.goto("/privacy/")
    page.get_by_label("Days to keep comments").fill("30")
    page.get_by_role("button", name="Save the period").click()
    expect(page.get_by_text("Copies shown as the parent of a reply")).to_be_visible()
    page.get_by_role("button", name="Save, and delete these").click()
    expect(page.get_by_text("The retention period is saved")).to_be_visible()
    # Chores run when their process starts.
    if site.installation.sweeper:
        site.installation.sweeper.start()
    else:
        site.installation.restart_web()
    wait_for(lambda: not site.holds("kittiwake"))
    assert site.holds("A new damn reply")


def test_the_typed_address_is_tested_and_a_410_stops_webhooks_until_a_new_one_is_saved(site, page):
    certificate = site.folder / "receiver.pem"
    with webhook_receiver(certificate) as old, webhook_receiver(certificate) as new:
        old.answer = answering(410)
        page.goto("/integrations/")
        page.get_by_label("Address").fill(old.url)
        page.get_by_role("button", name="Save the address").click()
        expect(page.get_by_text("Decisions now go to that address")).to_be_visible()
        numbers = [site.store("Thanks a lot", forum_id=name, author_id="u-6", reported=True) for name in "ab"]
        for number in numbers:
            rejection = {"action": "reject", "version": 1}
            assert site.installation.client.api(f"queue/{number}/decisions", rejection).status == 201
        wait_for(lambda: page.reload() and page.get_by_text("nothing more is sent").is_visible())

        page.get_by_label("Address").fill(f"{new.url}&token={'0' * 80}")
        page.get_by_role("button", name="Send a test event").click()
        expect(page.get_by_text("not saved yet")).to_be_visible()
        look_at(page)
        page.get_by_role("button", name="Save the address").click()
        wait_for(lambda: len(new.received) == 3)
    assert [each.event["type"] for each in old.received + new.received] == ["decision", "test", "decision", "decision"]


def test_a_reload_makes_no_second_key_and_ends_no_link_but_a_new_password_does(site, page):
    page.goto("/api-keys/")
    page.get_by_label("Name").fill("Reloaded")
    page.get_by_role("button", name="Make the key").click()
    expect(page.get_by_label("The key")).to_be_visible()
    page.reload()
    expect(page.get_by_text("That key was made already")).to_be_visible()
    expect(page.get_by_role("link", name="Revoke Reloaded")).to_have_count(1)

    page.goto("/people/")
    page.get_by_role("button", name="Password link").click()
    link = page.get_by_label("The link").input_value()
    page.reload()
    expect(page.get_by_text("That link was made already")).to_be_visible()
    assert page.request.get(link).status == 200

    page.get_by_role("link", name="Account").click()
    for box in page.get_by_label("New password").all():
        box.fill(PASSWORD)
    assert_well_made(page)
    page.get_by_role("button", name="Set password").click()
    expect(page.get_by_text("Forgotten the current one?")).to_be_visible()
    assert page.request.get(link).status == 410


def test_the_web_process_keeps_its_temporary_files_at_home_and_clears_them_after_a_kill(site):
    (folder,) = (site.folder / "home" / "scratch").glob("*/")
    (folder / "rows").write_text("Half an export")
    site.installation.web.process.kill()
    site.installation.restart_web()
    wait_for(lambda: not folder.exists())
