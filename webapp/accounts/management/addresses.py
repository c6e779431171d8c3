from django.conf import settings


def full_address(path: str) -> str:
    """A command has no request to learn the site's address from, so it assumes the default without REPHRAIN_URL."""
    return (settings.PUBLIC_URL or "http://127.0.0.1:8000") + path
