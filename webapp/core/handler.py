from asyncio import CancelledError
from threading import Event

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class OneThreadHandler(ASGIHandler):
    """Runs a request's middleware and view in one thread, since all of them are synchronous.

    Django's own handler goes back to the event loop around each middleware, and waits for Python's lock every time.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        left = departure(request)
        try:
            return await sync_to_async(self.get_response)(request)
        except CancelledError:
            left.set()
            raise


def departure(request: HttpRequest) -> Event:
    """Set when the caller hangs up. Django then drops the answer, but can't stop the thread that is making it."""
    event: Event = vars(request).setdefault("departure", Event())
    return event
