"""Using the site as a person does."""

from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.webapp.end_to_end.processes import program

PATIENCE_MS = 180_000
SIGN_IN_LINK = r"http://\S+/sign-in/\S+/"

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    path = program("chromium", "chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def open_page(browser, **options):
    """A page of a new profile. A script's error, a request to another site, or a policy violation fails the test."""
    faults = []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
        yield page
    assert faults == [], faults


def paste_lines(page, lines):
    page.get_by_role("link", name="New", exact=True).click()
    page.get_by_label("Paste one comment").fill("\n".join(lines))
    page.get_by_label("Each line is a separate comment").check()
    page.get_by_label("Paste one comment").press("Control+Enter")
    page.wait_for_url("**/batches/*/")


def upload(page, name, content):
    page.get_by_role("link", name="New", exact=True).click()
    page.get_by_label("Or upload a file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    page.get_by_role("button", name="Upload", exact=True).click()


def export(page, file_format):
    with page.expect_download() as download:
        page.get_by_role("link", name=file_format, exact=True).click()
    return Path(download.value.path()).read_text(encoding="utf-8-sig")


def card(page, position):
    return page.locator(f"#comment-{position}")


def assert_well_made(page):
    """Accessible, no wider than the window, and with nothing inline for a content security policy to block."""
    results = Axe().run(page, options={"rules": {"target-size": {"enabled": True}}})
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("script:not([src]), style, [style]:not([style=''])").count() == 0


def broken_words(elements):
    """The words in them that run over two lines."""
    return elements.evaluate_all(
        r"""elements => elements.flatMap(element => {
            const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), broken = [], range = new Range();
            while (walker.nextNode()) for (const word of walker.currentNode.data.matchAll(/\p{L}+/gu)) {
                range.setStart(walker.currentNode, word.index);
                range.setEnd(walker.currentNode, word.index + word[0].length);
                if (range.getClientRects().length > 1) broken.push(word[0]);
            }
            return broken;
        })"""
    )
