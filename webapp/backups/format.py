"""A backup is gzipped JSON lines: a header; each table's heading and rows; and a count, which proves it whole."""

from __future__ import annotations

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from gzip import BadGzipFile, GzipFile
from importlib.metadata import version
from typing import IO, Any

from django.utils import timezone
from django.utils.crypto import salted_hmac

from redaction.errors import RephrainError

FORMAT = "rephrain-backup"
VERSION = 1
MAX_HEADER_BYTES = 1024 * 1024
DAMAGED = "The backup is damaged or cut short. Nothing was restored."


class BackupError(RephrainError):
    """A backup can't be made or restored."""


@dataclass(frozen=True)
class Header:
    release: str
    made_at: str
    migrations: list[tuple[str, str]]
    """Those that the database had, which say what its tables were."""
    secret_key_check: str

    @classmethod
    def now(cls, migrations: list[tuple[str, str]]) -> Header:
        return cls(version("rephrain"), timezone.now().isoformat(timespec="seconds"), migrations, _secret_key_check())

    @property
    def has_this_secret_key(self) -> bool:
        return self.secret_key_check == _secret_key_check()

    def to_record(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": VERSION, **asdict(self)}


def encoded(record: Any) -> bytes:
    return f"{_to_json(record)}\n".encode()


def read(stream: IO[bytes]) -> tuple[Header, Iterator[Any]]:
    """The header, and the records after it."""
    lines = GzipFile(fileobj=stream, mode="rb")
    try:
        first = json.loads(lines.readline(MAX_HEADER_BYTES))
    except (BadGzipFile, ValueError):
        first = None
    except (EOFError, zlib.error):
        raise BackupError(DAMAGED) from None
    match first:
        case {"format": "rephrain-backup", "version": 1, "migrations": [*migrations]}:
            names = [(app, name) for app, name in migrations]
            return Header(first["release"], first["made_at"], names, first["secret_key_check"]), _records(lines)
        case {"format": "rephrain-backup", "version": later}:
            raise BackupError(f"This backup has format {later}, from a later release. Upgrade Rephrain first.")
    raise BackupError("This is not a backup. Give the file as `rephrain backup` wrote it, without unpacking it.")


def _records(lines: GzipFile) -> Iterator[Any]:
    try:
        yield from map(json.loads, lines)
    except (BadGzipFile, EOFError, ValueError, zlib.error):
        raise BackupError(DAMAGED) from None


def _secret_key_check() -> str:
    return salted_hmac("rephrain.backup", "", algorithm="sha256").hexdigest()[:8]


def _as_text(value: object) -> str:
    """What a field's `to_python` reads back whole. Django's own encoder would round times to the millisecond."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text).encode
