"""One try at one webhook. The reply's body is never read, since it could quote the comment."""

import json
import time
from datetime import timedelta
from http import HTTPStatus
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.http import parse_http_date_safe

from redaction.posting import UnreachableError, post_json
from webapp.moderation.formats import timestamp
from webapp.moderation.models import Integrations
from webapp.moderation.webhooks.signing import signed_headers

TIMEOUT_SECONDS = 10
LONGEST_WAIT = timedelta(days=1)


class Failure(NamedTuple):
    problem: str
    """In words for the admin."""
    is_gone: bool = False
    asked_wait: timedelta = timedelta(0)


def send(url: str, secret: str, event_id: UUID, event: dict[str, Any]) -> Failure | None:
    body = json.dumps({"id": str(event_id), **event}).encode()
    try:
        status, headers, _ = post_json(url, signed_headers(secret, str(event_id), body), body, seconds=TIMEOUT_SECONDS)
    except UnreachableError as error:
        return Failure(str(error))
    if 200 <= status < 300:
        return None
    if 300 <= status < 400:
        return Failure(f"It answered {status}, a redirect, which is never followed. Enter the final address.")
    if status == HTTPStatus.GONE:
        return Failure("It answered 410, which says that the address is gone for good.", is_gone=True)
    return Failure(f"It answered {status}.", asked_wait=_wait(headers.get("Retry-After", "").strip()))


def send_test(integrations: Integrations, url: str = "") -> str:
    """What went wrong, or nothing. With no `url`, it goes to the saved address."""
    event = {"type": "test", "timestamp": timestamp(timezone.now()), "data": {}}
    failure = send(url or integrations.webhook_url, integrations.webhook_secret, uuid4(), event)
    return failure.problem if failure else ""


def _wait(retry_after: str) -> timedelta:
    """The header gives seconds or a date. Anything else asks for no wait."""
    seconds = float(retry_after) if retry_after.isdecimal() else (parse_http_date_safe(retry_after) or 0) - time.time()
    return timedelta(seconds=min(max(seconds, 0), LONGEST_WAIT.total_seconds()))
