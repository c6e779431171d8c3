"""Reading an uploaded file as a table, within the site's limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from redaction.files import Limits, Table, open_table


def upload_limits() -> Limits:
    return Limits(settings.MAX_UPLOAD_BYTES, settings.MAX_UNPACKED_BYTES, settings.MAX_BATCH_COMMENTS)


@contextmanager
def uploaded_table(file: "UploadedFile[bytes]") -> Iterator[Table]:
    with NamedTemporaryFile() as copy:
        copy.writelines(file.chunks())
        copy.flush()
        yield open_table(Path(copy.name), name=file.name, limits=upload_limits())
