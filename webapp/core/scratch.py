"""A web process's temporary files. Exports and uploads pass through them, so they stay in the site's own folder.

Each process has a folder there, and holds its lock for as long as it lives.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from filelock import FileLock, Timeout


@contextmanager
def own_scratch() -> Iterator[None]:
    """Every temporary file goes there, also those that Django and XlsxWriter make."""
    folder, usual = _root() / uuid4().hex, tempfile.tempdir
    delete_abandoned_scratch()
    with _lock(folder):
        folder.mkdir(mode=0o700)
        tempfile.tempdir = str(folder)
        try:
            yield
        finally:
            tempfile.tempdir = usual
    delete_abandoned_scratch()


def delete_abandoned_scratch() -> None:
    for folder in _root().glob("*/"):
        with suppress(Timeout, FileNotFoundError), _lock(folder):
            shutil.rmtree(folder)
            folder.with_suffix(".lock").unlink()


def _root() -> Path:
    return Path(settings.HOME) / "scratch"


def _lock(folder: Path) -> FileLock:
    return FileLock(folder.with_suffix(".lock"), timeout=0)
