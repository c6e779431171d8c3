import asyncio
from typing import Any

from django.conf import settings

from webapp.core.body_limit import Receive, Send
from webapp.jobs.embedded import start_threads, stop_threads


async def lifespan(scope: dict[str, Any], receive: Receive, send: Send) -> None:
    """Runs the embedded worker for as long as the ASGI server runs."""
    await receive()
    threads = [] if settings.REDIS_URL else start_threads()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await asyncio.to_thread(stop_threads, threads)
    await send({"type": "lifespan.shutdown.complete"})
