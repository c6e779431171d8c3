"""How large a file may be."""

from dataclasses import dataclass

from redaction.errors import InputError

MEGABYTE = 1024 * 1024
MAX_COLUMNS = 2_000
# Far above the 32,767 characters that Excel puts in a cell, however they are escaped.
MAX_CELL_BYTES = MEGABYTE
MAX_HEADER_ROW = 1_000
MAX_SHEET_ROWS = 1_048_576


@dataclass(frozen=True)
class Limits:
    """The defaults are those for one upload. None means no limit."""

    max_bytes: int | None = 50 * MEGABYTE
    max_unpacked_bytes: int | None = 500 * MEGABYTE
    max_rows: int | None = 100_000

    def check_bytes(self, size: int, name: str) -> None:
        if self.max_bytes is not None and size > self.max_bytes:
            raise InputError(f"{name} is larger than the limit of {_size(self.max_bytes)}. Split it into parts.")

    def check_unpacked_bytes(self, size: int, name: str) -> None:
        if self.max_unpacked_bytes is not None and size > self.max_unpacked_bytes:
            raise InputError(
                f"{name} unpacks to more than the limit of {_size(self.max_unpacked_bytes)}. Split it into parts."
            )

    def check_rows(self, count: int, name: str) -> None:
        if self.max_rows is not None and count > self.max_rows:
            raise InputError(f"{name} has more than the limit of {self.max_rows:,} comments. Split it into parts.")


NO_LIMITS = Limits(max_bytes=None, max_unpacked_bytes=None, max_rows=None)


def check_columns(count: int, name: str) -> None:
    if count > MAX_COLUMNS:
        raise InputError(f"{name} has more than the limit of {MAX_COLUMNS:,} columns.")


def check_cell_bytes(size: int, name: str) -> None:
    if size > MAX_CELL_BYTES:
        raise InputError(f"{name} has a cell larger than the limit of {_size(MAX_CELL_BYTES)}.")


def _size(size: int) -> str:
    for megabyte in (MEGABYTE, 1_000_000):
        if size % megabyte == 0:
            return f"{size // megabyte:,} MB"
    return f"{size:,} bytes"
