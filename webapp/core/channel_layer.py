import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer


class ThreadSafeLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """The in-memory layer, which a worker thread can't otherwise use: its queues belong to the sockets' loop."""

    _loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self._loop and group in self.groups:
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), self._loop)
