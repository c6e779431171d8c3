"""The queue's part of `/api/v1`."""

from ninja import Router

router = Router(tags=["Review queue"])
