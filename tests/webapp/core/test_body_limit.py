import asyncio

import pytest

from webapp.asgi import application

BLOCK = b"x" * 1024 * 1024


def post(path, headers, sent=None):
    """Offers an endless body. Gives the answer's status, its page, and how many blocks were read."""
    sent, blocks_read = [] if sent is None else sent, 0

    async def receive():
        nonlocal blocks_read
        blocks_read += 1
        return {"type": "http.request", "body": BLOCK, "more_body": True}

    async def send(message):
        sent.append(message)

    asyncio.run(application({"type": "http", "method": "POST", "path": path, "headers": headers}, receive, send))
    start, body = sent
    return start["status"], body["body"].decode(), blocks_read


def test_a_declared_length_over_the_limit_is_refused_unread():
    status, page, blocks_read = post("/batches/upload/", [(b"content-length", b"60000000")])
    assert (status, blocks_read) == (413, 0)
    assert "50.0\xa0MB" in page


@pytest.mark.parametrize(("path", "megabytes"), [("/batches/upload/", 8), ("/sign-in/", 5)])
def test_a_body_with_no_length_is_cut_off_at_the_limit(settings, path, megabytes):
    settings.MAX_UPLOAD_BYTES = 8 * len(BLOCK)
    status, _, blocks_read = post(path, [])
    assert (status, blocks_read) == (413, megabytes + 1)


def test_a_browser_can_read_the_refusal_of_a_call_to_perspective():
    sent = []
    post("/v1alpha1/comments:analyze", [(b"content-length", b"60000000")], sent)
    assert (b"access-control-allow-origin", b"*") in sent[0]["headers"]
