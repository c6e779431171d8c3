"""A WebSocket client that talks to the whole ASGI application."""

import json
from contextlib import asynccontextmanager

from asgiref.testing import ApplicationCommunicator
from django.conf import settings

from webapp.asgi import application

PATIENCE_SECONDS = 60


class Socket:
    def __init__(self, communicator, is_accepted):
        self.communicator = communicator
        self.is_accepted = is_accepted

    async def update(self):
        """The next update, or None if the server has closed the socket."""
        message = await self.communicator.receive_output(PATIENCE_SECONDS)
        return json.loads(message["text"]) if message["type"] == "websocket.send" else None


@asynccontextmanager
async def connect(client, path, *, query="", origin="http://localhost:8000"):
    headers = [(b"host", b"localhost:8000")]
    if origin is not None:
        headers.append((b"origin", origin.encode()))
    if cookie := client.cookies.get(settings.SESSION_COOKIE_NAME):
        headers.append((b"cookie", f"{cookie.key}={cookie.value}".encode()))
    scope = {"type": "websocket", "path": path, "query_string": query.encode(), "headers": headers}
    communicator = ApplicationCommunicator(application, scope)
    await communicator.send_input({"type": "websocket.connect"})
    answer = await communicator.receive_output(PATIENCE_SECONDS)
    try:
        yield Socket(communicator, answer["type"] == "websocket.accept")
    finally:
        await communicator.send_input({"type": "websocket.disconnect", "code": 1000})
        await communicator.wait(PATIENCE_SECONDS)
