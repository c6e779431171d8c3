"""One try at one webhook. Only the reply's status is read, since its body could quote the comment."""

import json
from typing import Any
from uuid import UUID, uuid4

from django.utils import timezone

from redaction.posting import UnreachableError, post_json
from webapp.moderation.formats import timestamp
from webapp.moderation.models import Integrations
from webapp.moderation.webhooks.signing import signed_headers

TIMEOUT_SECONDS = 10


def send(integrations: Integrations, event_id: UUID, event: dict[str, Any]) -> str:
    """What went wrong, in words for the admin, or nothing if the event was taken."""
    body = json.dumps({"id": str(event_id), **event}).encode()
    headers = signed_headers(integrations.webhook_secret, str(event_id), body)
    try:
        status = post_json(integrations.webhook_url, headers, body, seconds=TIMEOUT_SECONDS).status
    except UnreachableError as error:
        return str(error)
    if 300 <= status < 400:
        return f"It answered {status}, a redirect, which is never followed. Enter the final address."
    return "" if 200 <= status < 300 else f"It answered {status}."


def send_test(integrations: Integrations) -> str:
    return send(integrations, uuid4(), {"type": "test", "timestamp": timestamp(timezone.now()), "data": {}})
