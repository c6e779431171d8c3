"""What a request for deletion names, and how a stored comment is known to be it."""

import re
import unicodedata
from collections.abc import Mapping, Set
from dataclasses import dataclass

from django.db import models

from redaction.files import Cell, cell_text


class Basis(models.TextChoices):
    FORUM_ID = "forum_id", "The comment's id on the forum"
    AUTHOR_ID = "author_id", "The author's id on the forum"
    TEXT = "text", "The comment's exact text"


# The headings under which an uploaded row gives each, less case, spaces and punctuation.
COLUMNS = {
    Basis.FORUM_ID: {"id", "commentid", "forumid"},
    Basis.AUTHOR_ID: {"author", "authorid", "user", "userid", "username"},
}


@dataclass(frozen=True)
class Subject:
    basis: Basis
    value: str


def comparable(text: str) -> str:
    """Forms, files and studies each treat spaces and line ends in their own way, so those don't count."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def ids_in(cells: Mapping[str, Cell], basis: Basis) -> set[str]:
    """A number under a bare `id` may only count the file's rows, so it says nothing of whose comment this is."""
    headed = ((re.sub(r"[\W_]", "", name.lower()), cell) for name, cell in cells.items())
    named = ((heading, cell_text(cell).strip()) for heading, cell in headed if heading in COLUMNS[basis])
    return {value for heading, value in named if value and not (heading == "id" and value.isdecimal())}


def quotes(column: str, cell: Cell, texts: Set[str]) -> bool:
    """Whether a cell beside a row's own comment holds one. A lone word such as “no” is more often a label."""
    return isinstance(cell, str) and (text := comparable(cell)) in texts and (" " in text or "parent" in column.lower())
