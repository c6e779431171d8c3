"""One POST to a server that the admin has named, within a time limit. A redirect is never followed."""

import socket
import ssl
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from string import punctuation
from threading import Timer
from typing import NamedTuple
from urllib.parse import quote, urlsplit, urlunsplit

from redaction.errors import RephrainError


class UnreachableError(RephrainError):
    """No whole reply came."""


class Reply(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes


def is_whole_address(url: str) -> bool:
    """A host needs no dot, since that is how containers name each other."""
    try:
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return False
    return bool(is_whole) and url.isprintable() and " " not in url


def post_json(url: str, headers: dict[str, str], body: bytes, *, seconds: float, most_bytes: int = 0) -> Reply:
    """It reads at most `most_bytes` of the reply's body, which could be endless."""
    headers = {"Content-Type": "application/json", "User-Agent": "Rephrain", **headers}
    try:
        return _post(url, headers, body, seconds, most_bytes)
    except (OSError, HTTPException, UnicodeError) as error:
        raise UnreachableError(_explain(error, seconds)) from None


def _post(url: str, headers: dict[str, str], body: bytes, seconds: float, most_bytes: int) -> Reply:
    parts = urlsplit(url)
    target = quote(urlunsplit(("", "", parts.path or "/", parts.query, "")), safe=punctuation)
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    with closing(kind(parts.netloc, timeout=seconds)) as connection:
        connection.connect()
        # A socket's timeout starts again with every byte, so it would never end a reply that trickles in.
        deadline = time.monotonic() + seconds
        cut_off = Timer(seconds, _shut, [connection.sock])
        cut_off.start()
        try:
            connection.request("POST", target, body, headers)
            with connection.getresponse() as response:
                return Reply(response.status, response.headers, response.read(most_bytes) if most_bytes else b"")
        finally:
            cut_off.cancel()
            if time.monotonic() >= deadline:
                raise TimeoutError


def _shut(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


def _explain(error: Exception, seconds: float) -> str:
    match error:
        case TimeoutError():
            return f"It gave no answer within {seconds} seconds."
        case socket.gaierror() | UnicodeError():
            return "Its host name could not be found."
        case ssl.SSLCertVerificationError():
            return "Its HTTPS certificate is not trusted, has expired, or is for another name."
        case ssl.SSLError():
            return "No HTTPS connection could be made. Check the port, and whether it expects http."
        case ConnectionRefusedError():
            return "It refused the connection. Check that it is running, and the port."
    return f"The connection failed ({type(error).__name__})."
