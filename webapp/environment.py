"""Strict readers for the environment: a wrong value stops the start, with a message that names the variable."""

import os
import secrets
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from filelock import FileLock

from redaction.errors import ConfigError


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def positive_number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < 1:
        raise ConfigError(f"{name} must be a whole number, 1 or more, not {value!r}.")
    return int(value)


def flag(name: str) -> bool:
    value = text(name, "0")
    if value not in ("0", "1"):
        raise ConfigError(f"{name} must be 0 or 1, not {value!r}.")
    return value == "1"


def url(name: str, *schemes: str) -> str:
    value = text(name)
    # The value stays out of the message, as it may hold a password.
    if value and not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ConfigError(f"{name} must start with {' or '.join(f'{scheme}://' for scheme in schemes)}")
    try:
        _ = urlsplit(value).port
    except ValueError:
        raise ConfigError(f"{name} is not a valid address. In a password, write / as %2F and # as %23.") from None
    return value


def origin(name: str) -> str:
    value = url(name, "https", "http").rstrip("/").lower()
    if value and (urlsplit(value).path or not urlsplit(value).hostname):
        raise ConfigError(f"{name} must be an address with no path, such as https://rephrain.example.org")
    return value


def networks(name: str) -> list[str]:
    """Addresses and ranges of them, with commas or spaces between."""
    entries = text(name).replace(",", " ").split()
    try:
        found = [ip_network(entry, strict=False) for entry in entries]
    except ValueError:
        raise ConfigError(f"{name} must list addresses such as 127.0.0.1 or 10.1.2.0/24, not {text(name)!r}.") from None
    if any(network.prefixlen == 0 for network in found):
        raise ConfigError(f"{name} must not take in every address.")
    return [str(network) for network in found]


def time_zone(name: str) -> str:
    value = text(name, "UTC")
    try:
        return ZoneInfo(value).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ConfigError(f"{name} must be a time zone such as Europe/Lisbon, not {value!r}.") from None


def private_folder(name: str, default: Path) -> Path:
    """The folder that the variable names, made if it is missing."""
    folder = Path(text(name, str(default))).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ConfigError(f"The folder {folder} can't be made ({error.strerror}). Set {name} to another.") from None
    return folder


def stored_secret(path: Path) -> str:
    """The secret kept in `path`, made on first use."""
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
