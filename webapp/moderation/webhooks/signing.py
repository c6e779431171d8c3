"""Signatures as Standard Webhooks defines them, so that a forum can check them with a library that it may have."""

import hmac
import secrets
import time
from base64 import b64decode, b64encode

SECRET_PREFIX = "whsec_"


def new_secret() -> str:
    return SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()


def signed_headers(secret: str, event_id: str, body: bytes) -> dict[str, str]:
    now = str(int(time.time()))
    digest = hmac.digest(b64decode(secret.removeprefix(SECRET_PREFIX)), f"{event_id}.{now}.".encode() + body, "sha256")
    return {"webhook-id": event_id, "webhook-timestamp": now, "webhook-signature": f"v1,{b64encode(digest).decode()}"}
