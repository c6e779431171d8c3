"""The socket of an open batch page."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.http import QueryDict

from webapp.accounts.models import User
from webapp.accounts.socket_access import current_user, is_same_origin
from webapp.batches.listing import started_batches
from webapp.batches.live import LivePage, Update
from webapp.batches.models import Batch

logger = logging.getLogger(__name__)

MIN_SECONDS_BETWEEN_UPDATES = 0.2
MAX_SECONDS_BETWEEN_UPDATES = 5
ACCESS_ENDED = 4403
SERVER_ERROR = 4500


class BatchConsumer(AsyncJsonWebsocketConsumer):
    """Sends the stored state on connecting and after each nudge, checking the session and the role every time."""

    sender: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        self.is_nudged = asyncio.Event()
        access = await database_sync_to_async(self._access)() if is_same_origin(self.scope) else None
        if access is None:
            await self.close()
            return
        self.groups = [party.socket_group for party in access]
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        self.sender = asyncio.create_task(self._send_updates())

    async def disconnect(self, code: int) -> None:
        if self.sender:
            self.sender.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any) -> None:
        """The browser has nothing to say here: changes go through views."""

    async def nudged(self, event: dict[str, Any]) -> None:
        self.is_nudged.set()

    async def _send_updates(self) -> None:
        try:
            page = LivePage(QueryDict(self.scope["query_string"]))
            while update := await database_sync_to_async(self._update)(page):
                await self.send_json(update)
                await self._wait_for_change()
        except Exception:
            logger.exception("A batch's socket failed. Its page will poll.")
            await self.close(SERVER_ERROR)
        else:
            await self.close(ACCESS_ENDED)

    async def _wait_for_change(self) -> None:
        # The pause folds a burst of nudges into one update.
        await asyncio.sleep(MIN_SECONDS_BETWEEN_UPDATES)
        with suppress(TimeoutError):
            await asyncio.wait_for(self.is_nudged.wait(), MAX_SECONDS_BETWEEN_UPDATES)
        self.is_nudged.clear()

    def _access(self) -> tuple[Batch, User] | None:
        user = current_user(self.scope)
        batch = started_batches().filter(pk=self.scope["url_route"]["kwargs"]["batch_id"]).first()
        return (batch, user) if batch and user and user.can_use_batches else None

    def _update(self, page: LivePage) -> Update | None:
        access = self._access()
        return page.update(*access) if access else None
