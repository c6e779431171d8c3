"""Addresses that are passed on to other people."""

from django.conf import settings
from django.http import HttpRequest


def full_address(request: HttpRequest, path: str) -> str:
    return (settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}") + path


def is_local(request: HttpRequest) -> bool:
    """Whether such an address would work on this machine only."""
    return not settings.PUBLIC_URL and request.get_host().startswith(("localhost", "127.", "[::1]"))
