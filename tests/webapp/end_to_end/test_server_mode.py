"""The site on real PostgreSQL and Redis, with a real Celery worker and the real models."""

import json
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.webapp.end_to_end.browser import SIGN_IN_LINK, card, chromium, export, open_page, paste_lines, upload
from tests.webapp.end_to_end.processes import free_port, postgresql, redis, rephrain

ODD = "Thanks\0 for the help \ud83d"
TEXTS = [ODD, *(f"This damn bus is {n} minutes late" for n in range(2, 22))]


def test_a_batch_outlives_its_worker_and_its_broker(tmp_path):
    redis_port = free_port()
    with ExitStack() as stack:
        start = stack.enter_context
        page = start(open_page(start(chromium())))
        urls = {
            "DATABASE_URL": start(postgresql(tmp_path / "postgresql.log")),
            "REDIS_URL": f"redis://127.0.0.1:{redis_port}/0",
        }
        broker = start(redis(redis_port, tmp_path / "redis.log"))
        site = start(rephrain(["serve", "--port", "0"], tmp_path / "site.log", **urls))
        page.goto(site.wait_for_line(SIGN_IN_LINK))
        page.route("**/updates/*", lambda route: route.abort())
        upload(page, "forum.jsonl", "\n".join(json.dumps({"id": ODD, "text": text}) for text in TEXTS).encode())
        page.get_by_role("button", name="Check 21 comments").click()
        expect(page.locator("#progress")).to_contain_text("Checked 0 of 21")

        worker = start(rephrain(["worker"], tmp_path / "killed-worker.log", **urls))
        expect(card(page, 2)).to_contain_text("Rewrite ready")
        worker.kill()
        broker.kill()

        # The new Redis is empty, so only the sweep can find the rest of the batch.
        start(redis(redis_port, tmp_path / "new-redis.log"))
        start(rephrain(["worker"], tmp_path / "worker.log", **urls))
        expect(page.locator("#progress")).to_contain_text("All checked")
        page.keyboard.press("a")
        expect(card(page, 2)).to_contain_text("Rewrite accepted")
        rows = [json.loads(line) for line in export(page, "JSONL").splitlines()]
        assert [(row["id"], row["text"]) for row in rows] == [(ODD, text) for text in TEXTS]
        assert [row["rephrain_status"] for row in rows] == ["clean"] + ["rewritten"] * 20

        page.goto(page.url + "?q=s%00+for")
        expect(page.locator(".card")).to_have_count(1)
        paste_lines(page, ["The fucking printer is broken"])
        expect(card(page, 1)).to_contain_text("Rewrite ready")
    assert "Traceback" not in site.log.read_text()
