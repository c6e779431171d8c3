"""One try at one webhook. Only the reply's status is read, since its body could be endless or quote the comment."""

import json
import socket
import ssl
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from threading import Timer
from typing import Any
from urllib.parse import urlsplit, urlunsplit
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.encoding import iri_to_uri

from webapp.moderation.formats import timestamp
from webapp.moderation.models import Integrations
from webapp.moderation.webhooks.signing import signed_headers

TIMEOUT_SECONDS = 10


def send(integrations: Integrations, event_id: UUID, event: dict[str, Any]) -> str:
    """What went wrong, in words for the admin, or nothing if the event was taken."""
    body = json.dumps({"id": str(event_id), **event}).encode()
    headers = {"Content-Type": "application/json", "User-Agent": "Rephrain"}
    headers |= signed_headers(integrations.webhook_secret, str(event_id), body)
    try:
        status = _post(integrations.webhook_url, headers, body)
    except (OSError, HTTPException, UnicodeError) as error:
        return _explain(error)
    if 300 <= status < 400:
        return f"It answered {status}, a redirect, which is never followed. Enter the final address."
    return "" if 200 <= status < 300 else f"It answered {status}."


def send_test(integrations: Integrations) -> str:
    return send(integrations, uuid4(), {"type": "test", "timestamp": timestamp(timezone.now()), "data": {}})


def _post(url: str, headers: dict[str, str], body: bytes) -> int:
    parts = urlsplit(url)
    target = iri_to_uri(urlunsplit(("", "", parts.path or "/", parts.query, "")))
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    with closing(kind(parts.netloc, timeout=TIMEOUT_SECONDS)) as connection:
        connection.connect()
        # A socket's timeout starts again with every byte, so it would never end a reply that trickles in.
        deadline = time.monotonic() + TIMEOUT_SECONDS
        cut_off = Timer(TIMEOUT_SECONDS, _shut, [connection.sock])
        cut_off.start()
        try:
            connection.request("POST", target, body, headers)
            with connection.getresponse() as response:
                return response.status
        finally:
            cut_off.cancel()
            if time.monotonic() >= deadline:
                raise TimeoutError


def _shut(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


def _explain(error: Exception) -> str:
    match error:
        case TimeoutError():
            return f"It gave no answer within {TIMEOUT_SECONDS} seconds."
        case socket.gaierror() | UnicodeError():
            return "Its host name could not be found."
        case ssl.SSLCertVerificationError():
            return "Its HTTPS certificate is not trusted, has expired, or is for another name."
        case ssl.SSLError():
            return "No HTTPS connection could be made. Check the port, and whether it expects http."
        case ConnectionRefusedError():
            return "It refused the connection. Check that it is running, and the port."
    return f"The connection failed ({type(error).__name__})."
