"""Makes `icontains` ignore case in every alphabet on SQLite, whose own LIKE knows only A to Z."""

import unicodedata
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models import CharField, TextField
from django.db.models.lookups import IContains
from django.db.models.sql.compiler import SQLCompiler


class FoldedContains(IContains):
    def as_sqlite(self, compiler: SQLCompiler, connection: BaseDatabaseWrapper) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"instr(folded({column}), %s) > 0", [*parameters, _folded(self.rhs)]


def install() -> None:
    connection_created.connect(_add_folding)
    for field in (CharField, TextField):
        field.register_lookup(FoldedContains)


def _add_folding(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_function("folded", 1, _folded, deterministic=True)


def _folded(text: str | None) -> str | None:
    return text and unicodedata.normalize("NFC", text.casefold())
