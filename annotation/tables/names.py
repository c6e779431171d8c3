import unicodedata
from functools import lru_cache

from annotation.scales import MAX_SYSTEMS
from annotation.tables.rows import Row


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")


class Names:
    """The names in a column. One that differs only in how it was typed is the same name, as it was first written."""

    def __init__(self, column: str) -> None:
        self._column = column
        self._spellings: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._spellings)

    def read(self, row: Row) -> str:
        name = row.name(self._column)
        return self._spellings.setdefault(name_key(name), name)


class SystemNames(Names):
    def __init__(self) -> None:
        super().__init__("system")

    def read(self, row: Row) -> str:
        name = super().read(row)
        if len(self) > MAX_SYSTEMS:
            raise row.fault(f"this is one system more than the limit of {MAX_SYSTEMS}.")
        return name
