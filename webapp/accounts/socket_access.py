"""Who is behind a WebSocket."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from webapp.accounts.models import User


def is_same_origin(scope: Mapping[str, Any]) -> bool:
    """Stricter than Channels' own check, which lets in a page from any port of an allowed host."""
    headers = dict(scope["headers"])
    origin, host = headers.get(b"origin", b"").decode("latin-1"), headers.get(b"host", b"").decode("latin-1")
    try:
        return origin in settings.CSRF_TRUSTED_ORIGINS or urlsplit(origin).netloc == host != ""
    except ValueError:
        return False


def current_user(scope: Mapping[str, Any]) -> User | None:
    """Read afresh on each call, since a socket can outlive its session."""
    request = HttpRequest()
    request.session = SessionStore(scope["cookies"].get(settings.SESSION_COOKIE_NAME))
    user = get_user(request)
    return user if isinstance(user, User) else None
