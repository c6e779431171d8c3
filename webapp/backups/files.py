"""Where a backup goes and comes from: a file, or `-` for a pipe."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from webapp.backups.format import BackupError


def created(name: str) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(_piped(sys.stdout.buffer)) if name == "-" else _new_file(Path(name))


def opened(name: str) -> AbstractContextManager[IO[bytes]]:
    if name == "-":
        return nullcontext(_piped(sys.stdin.buffer))
    try:
        return Path(name).open("rb")
    except OSError as error:
        raise BackupError(f"{name} can't be read: {error.strerror}.") from None


def _piped(stream: IO[bytes]) -> IO[bytes]:
    if stream.isatty():
        raise BackupError("A backup can't pass through a terminal. Name a file, or use `docker compose exec -T`.")
    return stream


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it, and it gets its name once it is whole."""
    if path.exists():
        raise BackupError(f"{path} already exists. Name a new file.")
    if not path.parent.is_dir():
        raise BackupError(f"There is no folder {path.parent}.")
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as file:
        try:
            yield file
            file.flush()
            os.fsync(file.fileno())
            Path(file.name).rename(path)
        finally:
            Path(file.name).unlink(missing_ok=True)
