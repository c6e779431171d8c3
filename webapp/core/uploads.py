"""Reading an uploaded file as a table, within the site's limits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from redaction.files import Choices, Limits, Table, open_table

TellOfFile = Callable[[str, list[str]], object]
"""Is given a file's name, and sentences on how it was read."""


def upload_limits() -> Limits:
    return Limits(settings.MAX_UPLOAD_BYTES, settings.MAX_UNPACKED_BYTES, settings.MAX_BATCH_COMMENTS)


@contextmanager
def uploaded_table(file: "UploadedFile[bytes]", column: str | None = None) -> Iterator[Table]:
    with NamedTemporaryFile() as copy:
        copy.writelines(file.chunks())
        copy.flush()
        yield open_table(Path(copy.name), name=file.name, limits=upload_limits(), choices=Choices(column=column))
