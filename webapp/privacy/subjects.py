"""What a request for deletion names, and how a stored comment is known to be it."""

import re
import unicodedata
from collections.abc import Mapping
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
    named = (cell for name, cell in cells.items() if re.sub(r"[\W_]", "", name.lower()) in COLUMNS[basis])
    return {cell_text(cell).strip() for cell in named} - {""}
