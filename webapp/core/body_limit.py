"""Refusing a request that is too large. Under ASGI, Django would spool all of it before any view could."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.urls import Resolver404, ResolverMatch, resolve

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# Room for the form's boundaries and token around a file that is exactly at the limit.
FORM_OVERHEAD_BYTES = 16 * 1024


@dataclass(frozen=True)
class BodyLimit:
    application: Callable[..., Awaitable[None]]

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        route = _route(scope["path"])
        is_upload = route is not None and route.url_name in settings.UPLOAD_ROUTES
        limit = settings.MAX_UPLOAD_BYTES if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        bytes_left = limit + FORM_OVERHEAD_BYTES if is_upload else limit

        async def refuse() -> None:
            response = _refusal(route, limit, is_upload=is_upload)
            headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": response.content})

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


def _route(path: str) -> ResolverMatch | None:
    try:
        return resolve(path)
    except Resolver404:
        return None


def _refusal(route: ResolverMatch | None, limit: int, *, is_upload: bool) -> HttpResponse:
    """A page, unless the view is for programs and has its own way to say so."""
    refuse_size: Callable[[str], HttpResponse] | None = getattr(route and route.func, "refuse_size", None)
    if refuse_size:
        return refuse_size(f"A request to this address can have at most {limit // settings.MEGABYTE:,} MB.")
    return HttpResponse(render_to_string("413.html", {"is_upload": is_upload, "limit": limit}))
