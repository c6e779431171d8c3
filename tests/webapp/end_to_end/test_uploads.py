"""The preview of an upload in Chromium, and an import that a real kill cuts short."""

from contextlib import closing

import psycopg
import pytest
from playwright.sync_api import expect

from tests.redaction.files.readers.test_workbook import workbook
from tests.webapp.end_to_end.browser import SIGN_IN_LINK, assert_well_made, card, chromium, open_page, upload
from tests.webapp.end_to_end.installation import server_mode
from tests.webapp.waiting import wait_for

BOOK = workbook(
    March=[["Forum export"], [], ["id", "text"], [1, "Thanks for the help"]],
    April=[["ann", "Late again"], ["bob", "Good news"]],
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with server_mode(tmp_path_factory.mktemp("site")) as site:
        site.worker.stop()
        yield site


@pytest.fixture
def page(site):
    site.restart_web()
    with chromium() as browser, open_page(browser) as page:
        page.goto(site.web.process.wait_for_line(SIGN_IN_LINK))
        yield page


def test_the_sheet_header_and_column_are_changed_and_a_stale_tab_discards_nothing(page):
    upload(page, "forum.xlsx", BOOK)
    expect(page.get_by_text("Left out: row 1, above the header")).to_be_visible()
    stale = page.context.new_page()
    stale.goto(page.url)
    for width in (390, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert_well_made(page)

    page.get_by_label("Sheet").select_option("April")
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("Row 1 is taken for the header")).to_be_visible()
    page.get_by_label("Header row").select_option("0")
    page.get_by_role("button", name="Check 1 comment").click()
    expect(page.get_by_role("button", name="Check 2 comments")).to_be_visible()
    page.get_by_role("radio", name="column 2").press("Enter")
    expect(card(page, 1)).to_contain_text("Late again")

    stale.get_by_role("button", name="Discard the file").click()
    expect(stale.get_by_text("nothing was discarded")).to_be_visible()
    expect(card(stale, 2)).to_contain_text("Good news")


def test_an_import_cut_by_a_kill_is_listed_and_finished(site, page):
    upload(page, "cut.csv", b"id,text\n1,Hello\n2,Thanks\n")
    expect(page.get_by_role("button", name="Check 2 comments")).to_be_visible()
    url = site.environment["DATABASE_URL"]
    with closing(psycopg.connect(url)) as gate, closing(psycopg.connect(url, autocommit=True)) as database:
        gate.execute("LOCK TABLE batches_comment IN SHARE MODE")
        page.evaluate(
            "void fetch('', {method: 'POST', body: new FormData(document.querySelector('main form'))}).catch(() => {})"
        )
        waiting = "SELECT pid FROM pg_locks WHERE NOT granted AND relation = 'batches_comment'::regclass"
        wait_for(lambda: database.execute("SELECT 1 FROM batches_batch WHERE state = 'importing'").fetchall())
        wait_for(lambda: database.execute(waiting).fetchall())
        site.web.process.kill()
        gate.rollback()

        site.restart_web()
        page.get_by_role("link", name="Batches", exact=True).click()
        expect(page.get_by_role("list", name="Not started")).to_contain_text("Reading the file")
        page.get_by_role("link", name="cut.csv").click()
        assert_well_made(page)

        database.execute("UPDATE batches_batch SET stored_at = now() - interval '3 minutes'")
        wait_for(lambda: not database.execute("SELECT 1 FROM batches_batch WHERE state = 'importing'").fetchall())
    page.get_by_role("link", name="Look again").click()
    expect(card(page, 2)).to_contain_text("Thanks")
