"""The content security policy. It is added outside Django, so that no response goes without it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from webapp.core.body_limit import Message, Receive, Send

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADER = (b"content-security-policy", POLICY.encode())


@dataclass(frozen=True)
class ContentPolicy:
    application: Callable[..., Awaitable[None]]

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [*message["headers"], _HEADER]}
            await send(message)

        await self.application(scope, receive, send_with_policy)
