"""Refusing a request that is too large. Under ASGI, Django would spool all of it before any view could."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# Room for the form's boundaries and token around a file that is exactly at the limit.
FORM_OVERHEAD_BYTES = 16 * 1024


@dataclass(frozen=True)
class BodyLimit:
    application: Callable[..., Awaitable[None]]

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        is_upload = _route_name(scope["path"]) in settings.UPLOAD_ROUTES
        limit = settings.MAX_UPLOAD_BYTES if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        bytes_left = limit + FORM_OVERHEAD_BYTES if is_upload else limit

        async def refuse() -> None:
            page = render_to_string("413.html", {"is_upload": is_upload, "limit": limit})
            headers = [(b"content-type", b"text/html; charset=utf-8")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": page.encode()})

        async def receive_within_limit() -> Message:
            nonlocal bytes_left
            message = await receive()
            bytes_left -= len(message.get("body", b""))
            if bytes_left >= 0:
                return message
            await refuse()
            return {"type": "http.disconnect"}

        if int(dict(scope["headers"]).get(b"content-length", 0)) > bytes_left:
            await refuse()
        else:
            await self.application(scope, receive_within_limit, send)


def _route_name(path: str) -> str | None:
    try:
        return resolve(path).url_name
    except Resolver404:
        return None
