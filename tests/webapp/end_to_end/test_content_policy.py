"""Every test that opens a page fails on a violation. This shows that the policy holds, and that they would notice."""

import pytest
from playwright.sync_api import expect

from tests.webapp.end_to_end.browser import SIGN_IN_LINK, assert_well_made, chromium, open_page
from tests.webapp.end_to_end.processes import rephrain

ADD_A_SCRIPT = "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = true'}))"


def test_the_status_page_keeps_to_the_policy_and_an_inline_script_does_not_run(tmp_path):
    with rephrain(["serve", "--port", "0"], tmp_path / "site.log") as site, chromium() as browser:
        with open_page(browser, viewport={"width": 360, "height": 700}) as page:
            page.goto(site.wait_for_line(SIGN_IN_LINK))
            page.get_by_role("link", name="Settings").click()
            page.get_by_role("link", name="Status").click()
            expect(page.get_by_role("heading", name="Workers and sweepers")).to_be_visible()
            assert_well_made(page)
            address = page.url

        with pytest.raises(AssertionError, match="Content Security Policy"), open_page(browser) as page:
            page.goto(address)
            with page.expect_console_message():
                page.evaluate(ADD_A_SCRIPT)
            has_run = page.evaluate("'ran' in window")
    assert not has_run
