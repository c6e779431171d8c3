"""Starting and serving while the network or the database is away."""

import os
import socket
import subprocess
from contextlib import ExitStack

import psycopg
import pytest
from playwright.sync_api import expect

from redaction import Config
from redaction.models.store import converted_model
from tests.webapp.end_to_end.browser import SIGN_IN_LINK, assert_well_made, card, chromium, open_page, paste_lines
from tests.webapp.end_to_end.installation import Service, embedded_mode
from tests.webapp.end_to_end.processes import REPHRAIN, free_port, postgresql_cluster, redis, rephrain
from tests.webapp.waiting import PATIENCE_SECONDS, wait_for

RUDE, POLITE, THREAT = "This damn bus is late again", "Thanks for the help", "I will kill you and your family"
UNREACHABLE, DOWN = "Hugging Face could not be reached", "The database can't be reached"


@pytest.fixture
def offline(tmp_path):
    """Empty caches, and Hugging Face at a port that refuses every connection."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield {
            "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "HF_HOME": str(tmp_path / "hugging-face"),
            "HF_HUB_CACHE": str(tmp_path / "hugging-face" / "hub"),
            "REPHRAIN_CACHE": str(tmp_path / "cache"),
        }


def test_with_no_network_the_site_checks_and_says_why_it_cannot_rewrite(tmp_path, offline):
    with embedded_mode(tmp_path, **offline) as site, chromium() as browser, open_page(browser) as page:
        assert UNREACHABLE in site.web.process.log.read_text()
        assert site.client.check(RUDE)["offensive"]
        refusal = site.client.api("rewrite", {"text": RUDE})
        assert refusal.status == 503
        assert UNREACHABLE in refusal.json()["error"]["message"]
        assert str(tmp_path) not in refusal.json()["error"]["message"]
        assert UNREACHABLE in site.client.page("/status/").data.decode()

        site.restart_web()
        page.goto(site.web.process.wait_for_line(SIGN_IN_LINK))
        paste_lines(page, [RUDE, POLITE, THREAT])
        expect(page.locator("#problem")).to_contain_text(UNREACHABLE)
        expect(card(page, 2)).to_contain_text("Clean")
        expect(card(page, 3)).to_contain_text("Needs a person")
        assert_well_made(page)
        page.set_viewport_size({"width": 390, "height": 800})
        assert_well_made(page)

        config = Config.from_env()
        for folder in (converted_model(name, config) for name in (config.rewriter, config.judge)):
            (tmp_path / "cache" / "models" / folder.name).symlink_to(folder)
        # The site's own next try may come first, and take "Try now" away.
        page.evaluate("document.querySelector('#problem button')?.click()")
        expect(page.locator("#progress")).to_contain_text("All checked")
        assert site.client.api("rewrite", {"text": RUDE}).status == 200
        assert UNREACHABLE not in site.client.page("/status/").data.decode()
    assert "Traceback" not in site.web.process.log.read_text()


def test_a_site_that_could_not_even_check_does_not_start(tmp_path):
    with rephrain(["serve", "--port", "0"], tmp_path / "site.log", REPHRAIN_DETECTOR=str(tmp_path / "typo")) as site:
        assert site.popen.wait(PATIENCE_SECONDS) == 1
    assert "typo" in site.log.read_text()
    assert "can be checked" not in site.log.read_text()


@pytest.fixture
def servers(tmp_path):
    """PostgreSQL, which is not yet started, and the settings for it and a running Redis."""
    with ExitStack() as stack:
        url, launch = stack.enter_context(postgresql_cluster())
        stack.enter_context(redis(port := free_port(), tmp_path / "redis.log"))
        database = Service(tmp_path, "postgresql", launch)
        stack.callback(database.stop)
        yield database, {"DATABASE_URL": url, "REDIS_URL": f"redis://127.0.0.1:{port}/0"}


def test_pages_say_that_the_database_is_down_and_carry_on_when_it_is_back(tmp_path, servers):
    database, urls = servers
    database.start()
    with (
        rephrain(["serve", "--port", "0"], tmp_path / "site.log", **urls) as site,
        chromium() as browser,
        open_page(browser) as page,
    ):
        page.goto(site.wait_for_line(SIGN_IN_LINK))
        form, address = page.context.new_page(), page.url
        form.goto(address)
        paste_lines(page, [RUDE, POLITE])
        expect(page.locator("#progress")).to_contain_text("Checked 0 of 2")
        database.stop()

        expect(page.locator("#offline")).to_be_visible()
        expect(page.locator("#offline")).to_contain_text("its database is down")
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator("#toast")).to_contain_text(DOWN)
        # One line is for the open socket, and the other for its try to connect again.
        wait_for(lambda: page.title() and site.log.read_text().count("A socket has lost") >= 2)
        for path in ("nowhere/", "queue/", "status/", "batches/"):
            response = page.goto(address + path)
            assert (response.status, response.headers["retry-after"]) == (503, "5")
            expect(page.get_by_role("heading", name=DOWN)).to_be_visible()
        assert_well_made(page)
        form.get_by_label("Paste one comment").fill(THREAT)
        form.get_by_label("Paste one comment").press("Control+Enter")
        expect(form.get_by_text("may not have been saved")).to_be_visible()

        database.start()
        page.get_by_role("link", name="Try again").click()
        expect(page.get_by_role("link", name="2 pasted comments")).to_be_visible()
        form.reload()
        expect(card(form, 1)).to_contain_text(THREAT)
    assert "Traceback" not in site.log.read_text()


@pytest.mark.parametrize("command", ["sweeper", "worker"])
def test_a_background_process_waits_quietly_for_the_database_and_its_migrations(tmp_path, servers, command):
    database, urls = servers
    with rephrain([command], tmp_path / "process.log", **urls) as process:
        process.wait_for_line("Waiting for the database")
        database.start()
        process.wait_for_line("up to date")
        environment = os.environ | urls | {"REPHRAIN_HOME": str(tmp_path / "home")}
        subprocess.run([*REPHRAIN, "manage", "migrate"], env=environment, check=True, capture_output=True)
        with psycopg.connect(urls["DATABASE_URL"], autocommit=True) as connection:
            wait_for(lambda: connection.execute("SELECT kind FROM jobs_presence").fetchall() == [(command,)])
    log = process.log.read_text()
    assert log.count("up to date") == 1
    assert "ERROR" not in log
    assert "Traceback" not in log


def test_a_sweeper_that_is_waiting_can_be_stopped(tmp_path, servers):
    with rephrain(["sweeper"], tmp_path / "sweeper.log", **servers[1]) as sweeper:
        sweeper.wait_for_line("Waiting for the database")
        sweeper.popen.terminate()
        assert sweeper.popen.wait(PATIENCE_SECONDS) == 0
