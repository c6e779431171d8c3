"""`rephrain serve` with nothing set, the real models and Chromium."""

import csv
import io
import json

import pytest
from playwright.sync_api import expect

from tests.webapp.end_to_end.browser import (
    SIGN_IN_LINK,
    assert_well_made,
    card,
    chromium,
    export,
    open_page,
    paste_lines,
    upload,
)
from tests.webapp.end_to_end.processes import free_port, rephrain
from tests.webapp.waiting import wait_for

POLITE, BUS, PRINTER = "Thanks for the help", "This damn bus is late again", "The fucking printer is broken"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """The site's address, and the cookies of an admin who came in by the printed link."""
    with rephrain(["serve", "--port", "0"], tmp_path_factory.mktemp("site") / "site.log") as server:
        with open_page(browser) as page:
            page.goto(server.wait_for_line(SIGN_IN_LINK))
            visit = {"base_url": page.url, "storage_state": page.context.storage_state()}
        yield visit
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def page(browser, site):
    with open_page(browser, **site) as page:
        page.goto("/")
        yield page


def test_a_moderator_reviews_a_paste_by_keyboard(page):
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(json.loads(frame))))
    page.route("**/updates/*", lambda route: route.abort())
    assert_well_made(page)
    paste_lines(page, [POLITE, f"🙂 {BUS}", PRINTER, BUS, PRINTER])
    expect(page.locator("#progress")).to_contain_text("All checked")
    # If the work was done before the page came, its socket may not have spoken yet. Frames arrive during a call.
    wait_for(lambda: page.title() and frames)
    assert frames[-1]["checked"] == 5
    expect(card(page, 2).locator("mark")).to_have_text("damn")
    expect(card(page, 2).locator("del").first).to_contain_text("damn")
    assert_well_made(page)

    page.keyboard.press("c")
    expect(page.locator("#toast")).to_have_text("Copied.")
    rewrite = page.evaluate("navigator.clipboard.readText()")
    page.keyboard.type("ae")
    page.get_by_label("Your version").fill("The damn printer is broken")
    expect(page.locator("#recheck")).to_contain_text("Still offensive")
    page.get_by_label("Your version").fill("The printer needs repair")
    expect(page.locator("#recheck")).to_contain_text("Reads as civil")
    assert_well_made(page)
    page.keyboard.press("Control+Enter")
    page.keyboard.type("ru")
    expect(page.locator("#toast")).to_have_text("Comment 4: undone.")
    page.keyboard.type("or")
    expect(page.locator("#progress")).to_contain_text("Every flagged comment has a decision")

    page.reload()
    expect(card(page, 3)).to_contain_text("The printer needs repair")
    rows = [json.loads(line) for line in export(page, "JSONL").splitlines()]
    assert [(row["rephrain_decision"], row["rephrain_final_text"]) for row in rows] == [
        (None, POLITE),
        ("accepted", rewrite),
        ("edited", "The printer needs repair"),
        ("kept", BUS),
        ("rejected", None),
    ]
    assert "bus is late" in rewrite
    assert "damn" not in rewrite


def test_leaving_warns_of_a_closed_draft_until_its_comment_is_decided(page):
    warns = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    paste_lines(page, [BUS])
    card(page, 1).get_by_role("button", name="Edit").click()
    assert not page.evaluate(warns)
    page.get_by_label("Your version").fill("The bus has not come")
    page.keyboard.press("Escape")
    expect(page.get_by_label("Your version")).to_have_count(0)
    assert page.evaluate(warns)

    page.keyboard.press("r")
    expect(page.locator("#toast")).to_contain_text("rejected")
    assert not page.evaluate(warns)


def test_a_file_is_uploaded_found_exported_and_deleted_with_no_socket(page):
    page.route_web_socket("**/ws/**", lambda socket: socket.close())
    upload(page, "forum.csv", f"id;remark\n7;{BUS}\n8;<script>alert(1)</script>\n".encode("utf-16"))
    page.get_by_role("radio", name="remark").check()
    assert_well_made(page)
    page.get_by_role("button", name="Check 2 comments").click()
    expect(page.locator("#progress")).to_contain_text("All checked")
    expect(card(page, 2)).to_contain_text("<script>alert(1)</script>")
    rows = csv.DictReader(io.StringIO(export(page, "CSV")))
    assert [(row["id"], row["rephrain_status"]) for row in rows] == [("7", "rewritten"), ("8", "clean")]

    page.get_by_role("link", name="Batches").click()
    page.get_by_role("searchbox").fill("alert(1)")
    page.keyboard.press("Enter")
    page.wait_for_url("**q=alert*")
    assert_well_made(page)
    page.get_by_role("link", name="forum.csv").click()
    expect(page.locator(".card")).to_have_count(1)
    page.get_by_role("link", name="Delete").click()
    page.get_by_role("button", name="Delete the batch").click()
    expect(page.get_by_text("Deleted “forum.csv”")).to_be_visible()


def test_a_paste_overtakes_a_long_upload_which_is_then_cancelled(page):
    upload(page, "long.txt", "\n".join(f"This damn bus is {n} minutes late" for n in range(20_000)).encode())
    expect(card(page, 1)).not_to_contain_text("Not checked yet")
    long_upload = page.url
    paste_lines(page, [PRINTER])
    expect(card(page, 1)).to_contain_text("Rewrite ready")
    page.goto(long_upload)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#progress")).to_contain_text("Cancelled after")
    page.keyboard.press("]")
    expect(card(page, 51)).to_be_visible()


def test_an_example_on_a_dark_phone_with_blurred_words(browser, site):
    with open_page(browser, **site, color_scheme="dark", viewport={"width": 320, "height": 640}) as page:
        page.goto("/")
        assert_well_made(page)
        page.get_by_role("button", name="A mixed thread").click()
        expect(page.locator("#progress")).to_contain_text("All checked")
        assert_well_made(page)
        page.get_by_role("button", name="Blur").click()
        page.reload()
        word = page.locator("mark").first
        expect(word).not_to_have_css("filter", "none")
        word.hover()
        expect(word).to_have_css("filter", "none")
        page.get_by_role("button", name="Help").click()
        assert_well_made(page)


def test_an_invited_moderator_works_until_deactivated(browser, page):
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Username").fill("newcomer")
    page.get_by_role("button", name="Make an invitation link").click()
    link = page.get_by_label("The link").input_value()
    assert_well_made(page)
    with open_page(browser) as newcomer:
        newcomer.goto(link)
        assert_well_made(newcomer)
        for box in newcomer.get_by_label("New password").all():
            box.fill("a long enough password")
        newcomer.get_by_role("button", name="Set password").click()
        paste_lines(newcomer, [POLITE])
        expect(card(newcomer, 1)).to_contain_text("Clean")

        page.get_by_role("link", name="Back to people").click()
        page.get_by_role("listitem").filter(has_text="newcomer").get_by_role("button", name="Deactivate").click()
        expect(page.get_by_text("signed out everywhere")).to_be_visible()
        assert_well_made(page)
        expect(newcomer.get_by_role("heading", name="Sign in")).to_be_visible()
        newcomer.wait_for_load_state()
        assert_well_made(newcomer)


def test_a_killed_site_finishes_its_batch_and_the_open_page_catches_up(browser, tmp_path):
    serve = ["serve", "--port", str(free_port())]
    with open_page(browser) as page:
        with rephrain(serve, tmp_path / "first.log") as server:
            page.goto(server.wait_for_line(SIGN_IN_LINK))
            paste_lines(page, [f"This damn bus is {n} minutes late" for n in range(2, 22)])
            expect(card(page, 1)).not_to_contain_text("Not checked yet")
            server.kill()
        expect(page.get_by_text("The site can't be reached")).to_be_visible()
        with rephrain(serve, tmp_path / "second.log"):
            expect(page.locator("#progress")).to_contain_text("All checked")
            expect(page.locator(".card.rewritten")).to_have_count(20)
