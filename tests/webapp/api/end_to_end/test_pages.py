"""The pages of keys and docs, and the comment box on a forum at a second origin, in Chromium."""

import json
import os
import socket
import subprocess
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.webapp.api.calls import CIVIL, RUDE
from tests.webapp.end_to_end.browser import assert_well_made, chromium, open_page
from tests.webapp.end_to_end.processes import free_port, program
from tests.webapp.waiting import wait_for

SCRIPT = "/static/js/comment-box.js"
FORUM_PAGE = """<!doctype html><html lang="en"><title>A forum</title><main><h1>A forum</h1>
<form method="post"><label>Comment <textarea name="body"></textarea></label>
<button name="do" value="post">Post</button>
<button name="do" value="preview" data-rephrain-skip>Preview</button></form>
<script src="{site}/static/js/comment-box.js" data-key="{key}" data-timeout="{timeout}"></script></main>"""


class Forum(BaseHTTPRequestHandler):
    """It lets in no inline style or script, and answers a post with its fields."""

    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        self.answer("text/html", FORUM_PAGE.format(**query) if query else "")

    def do_POST(self):
        fields = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.answer("text/html", f"<output>{fields['do']}: {fields['body']}</output>")

    def answer(self, kind, content):
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Security-Policy", "default-src http://127.0.0.1:*")
        self.end_headers()
        self.wfile.write(content.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def forum_address():
    with ThreadingHTTPServer(("127.0.0.1", 0), Forum) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def admin_page(browser, site):
    with open_page(browser, viewport={"width": 390, "height": 800}, base_url=site.address) as page:
        page.goto(site.sign_in_link)
        page.wait_for_url(f"{site.address}/")
        yield page


@pytest.fixture(scope="module")
def publishable_key(admin_page, forum_address):
    admin_page.goto("/api-keys/")
    admin_page.get_by_label("Name").fill("The box")
    admin_page.get_by_label("Comment box's address").fill(f"{forum_address}/t/1")
    admin_page.get_by_role("button", name="Make the key").click()
    key = admin_page.get_by_role("textbox", name="The key").input_value()
    assert_well_made(admin_page)
    return key


@pytest.fixture
def page(browser):
    with open_page(browser) as page:
        yield page


@pytest.fixture
def write(page, site, forum_address, publishable_key):
    def write_comment(text, button="Post", **changes):
        query = {"site": site.address, "key": publishable_key, "timeout": 120_000, **changes}
        page.goto(f"{forum_address}/?{urlencode(query)}")
        page.get_by_label("Comment").fill(text)
        press(page, button)

    return write_comment


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def assert_posted(page, text):
    expect(page.locator("output")).to_have_text(f"post: {text}")


def test_a_civil_comment_is_posted_with_no_question(page, write):
    write("Thanks for the help")
    assert_posted(page, "Thanks for the help")


@pytest.mark.parametrize(
    ("choice", "posted"), [("Post this version", CIVIL), ("Post my own words", RUDE), ("Post", RUDE)]
)
def test_the_author_chooses(page, write, choice, posted):
    write(RUDE)
    expect(page.get_by_role("group")).to_be_focused()
    expect(page.locator("blockquote")).to_have_text(CIVIL)
    expect(page.get_by_role("group")).to_have_css("border-top-style", "solid")
    press(page, choice)
    assert_posted(page, posted)


def test_an_edit_is_checked_again_and_a_threat_gets_no_politer_version(page, write):
    write(RUDE)
    press(page, "Edit it first")
    expect(page.get_by_label("Comment")).to_have_value(CIVIL)
    page.get_by_label("Comment").fill("I will find you and kill you")
    press(page, "Post")
    expect(page.get_by_role("group").get_by_role("button")).to_have_text(["Edit it first", "Post my own words"])
    page.get_by_label("Comment").fill("Please stop")
    expect(page.get_by_role("group")).to_have_count(0)


def answer_with(page, **result):
    answer = {"offensive": True, "rewrite": None, **result}
    headers = {"Access-Control-Allow-Origin": "*"}
    page.route("**/api/v1/rewrite", lambda route: route.fulfill(json=answer, headers=headers))


def test_editing_first_keeps_every_version_that_the_author_wrote(page, write):
    answer_with(page, rewrite="A calmer wording")
    write("My long\nangry words")
    box, kept = page.get_by_label("Comment"), page.locator(".rephrain-own blockquote")
    press(page, "Edit it first")
    box.press_sequentially(", and more")
    expect(kept).to_have_text(["My long\nangry words"])
    press(page, "Restore my own words")
    expect(box).to_have_value("My long\nangry words")
    expect(kept).to_have_text(["A calmer wording, and more"])
    press(page, "Post")
    assert_posted(page, "My long angry words")


def test_the_browsers_undo_takes_back_the_rewrite(page, write):
    answer_with(page, rewrite="A calmer wording")
    write("My angry words")
    press(page, "Edit it first")
    page.keyboard.press("Control+z")
    assert page.get_by_label("Comment").input_value() == "My angry words"


# What forums do to their button once they think that the comment is on its way.
FORUM_HABITS = {
    "disables": "button.disabled = true",
    "relabels": "Object.assign(button, { disabled: true, value: 'Posting' })",
    "replaces": "button.replaceWith(Object.assign(button.cloneNode(true), { disabled: true }))",
    "disables all": "for (const control of button.form.elements) control.disabled = true",
}


@pytest.mark.parametrize("habit", FORUM_HABITS)
@pytest.mark.parametrize("choices", [[], ["Post this version"], ["Edit it first", "Post"]], ids=str)
def test_the_post_button_outlives_a_forum_that_guards_against_double_posts(page, write, habit, choices):
    answer_with(page, offensive=bool(choices), rewrite="Calmer words")
    page.add_init_script(f"""
        const guard = (button) => {{ {FORUM_HABITS[habit]} }};
        addEventListener("click", (event) => setTimeout(guard, 0, event.target), {{ once: true }});
    """)
    write("Plain words")
    for choice in choices:
        press(page, choice)
    assert_posted(page, "Calmer words" if choices else "Plain words")


def test_an_author_at_risk_is_offered_help_and_no_other_words(page, write):
    help_text = "Talk to <b>us</b> at https://help.example.org/now. We listen."
    answer_with(page, reason="self_harm", help_text=help_text)
    write("I can't go on")
    panel = page.get_by_role("group")
    expect(panel).to_have_text(f"{help_text}Post my comment")
    expect(panel.get_by_role("link")).to_have_attribute("href", "https://help.example.org/now")
    press(page, "Post my comment")
    assert_posted(page, "I can't go on")


def test_the_warning_for_personal_details_names_them(page, write):
    answer_with(page, reason="personal_details")
    write("He lives at 418 Example Court")
    expect(page.get_by_role("group")).to_contain_text("personal details")


def test_the_forums_own_handler_gets_only_the_submit_that_counts(page, write):
    page.add_init_script("""
        window.sent = [];
        document.addEventListener("submit", (event) => { event.preventDefault(); sent.push(event.target.body.value); });
    """)
    write(RUDE)
    press(page, "Post this version")
    wait_for(lambda: page.evaluate("sent.length"))
    assert page.evaluate("sent") == [CIVIL]


def test_a_marked_button_is_left_alone(page, write):
    write(RUDE, "Preview")
    expect(page.locator("output")).to_have_text(f"preview: {RUDE}")


def test_posting_works_when_rephrain_refuses(page, write):
    write(RUDE, key="wrong")
    assert_posted(page, RUDE)


def test_posting_works_when_rephrain_is_down(page, write):
    write(RUDE, site=f"http://127.0.0.1:{free_port()}")
    assert_posted(page, RUDE)


@pytest.mark.parametrize("hangs", [False, True])
def test_posting_works_when_rephrain_stops_or_hangs_after_the_script_has_loaded(page, write, site, hangs):
    script = site.call("GET", SCRIPT).data
    page.route(f"**{SCRIPT}", lambda route: route.fulfill(body=script, content_type="text/javascript; charset=utf-8"))
    with socket.socket() as silent, page.expect_console_message(lambda said: "did not answer" in said.text):
        silent.bind(("127.0.0.1", 0))
        if hangs:
            silent.listen()
        write(RUDE, site=f"http://127.0.0.1:{silent.getsockname()[1]}", timeout=300)
        assert_posted(page, RUDE)


def test_the_example_page_works_with_no_key_made(admin_page):
    admin_page.goto("/api-keys/")
    assert_well_made(admin_page)
    admin_page.get_by_role("link", name="try the comment box").click()
    press(admin_page, "Post")
    expect(admin_page.locator("blockquote")).to_have_text(CIVIL)
    assert_well_made(admin_page)
    press(admin_page, "Post this version")
    expect(admin_page.locator(".posted")).to_have_text(CIVIL)


def test_anyone_can_read_the_docs_and_run_their_examples(page, site):
    page.goto(f"{site.address}/api/v1/docs")
    assert_well_made(page)
    program("curl", "curl")
    for route in ("check", "rewrite", "submit_batch", "get_batch", "get_batch_results", "cancel_batch"):
        command = page.locator(f"#{route} pre").inner_text() + " --fail --silent"
        assert json.loads(subprocess.check_output(command, shell=True, env=os.environ | {"KEY": site.key}))
