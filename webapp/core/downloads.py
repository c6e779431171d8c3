from collections.abc import AsyncIterator, Callable
from tempfile import TemporaryFile
from typing import BinaryIO

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

BLOCK_BYTES = 256 * 1024


def download(write: Callable[[BinaryIO], None], *, name: str, content_type: str) -> StreamingHttpResponse:
    """Sends what `write` writes, by way of a temporary file, in flat memory."""
    file = TemporaryFile()  # noqa: SIM115 (it outlives this call, and `_blocks` closes it)
    write(file)
    size = file.seek(0, 2)
    file.seek(0)
    headers = {"Content-Length": size, "Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(_blocks(file), content_type=content_type, headers=headers)


async def _blocks(file: BinaryIO) -> AsyncIterator[bytes]:
    # Under ASGI, Django reads a plain iterator into memory whole, even FileResponse's.
    with file:
        while block := await sync_to_async(file.read)(BLOCK_BYTES):
            yield block
