"""Telling open sockets to look at the database again. They also look every few seconds, so a lost nudge is harmless."""

import asyncio
import logging

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from redis import RedisError

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 2


def nudge(group: str) -> None:
    try:
        async_to_sync(_send)(group)
    except (RedisError, OSError) as error:
        logger.warning("Open pages could not be told of a change: %r", error)


async def _send(group: str) -> None:
    async with asyncio.timeout(TIMEOUT_SECONDS):
        await get_channel_layer().group_send(group, {"type": "nudged"})
