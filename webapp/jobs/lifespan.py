import asyncio
from typing import Any

from webapp.core.body_limit import Receive, Send
from webapp.jobs.embedded import web_threads
from webapp.jobs.threads import start_threads, stop_threads


async def lifespan(scope: dict[str, Any], receive: Receive, send: Send) -> None:
    """Runs the web process's threads for as long as the ASGI server runs."""
    await receive()
    threads = start_threads(*web_threads())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await asyncio.to_thread(stop_threads, threads)
    await send({"type": "lifespan.shutdown.complete"})
