"""What a request for deletion names, and how a stored comment is known to be it."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db import models


class Basis(models.TextChoices):
    FORUM_ID = "forum_id", "The comment's id on the forum"
    AUTHOR_ID = "author_id", "The author's id on the forum"
    TEXT = "text", "The comment's exact text"


class Mention(NamedTuple):
    """What one row says of one comment, which is its own or the one that it answers."""

    texts: set[str]
    """As `comparable` makes them, like the rewrites."""
    rewrites: set[str]
    """Those that a moderator accepted or wrote. The author may have gone on to post one."""
    forum_ids: set[str]
    author_ids: set[str]
    sent_id: str = ""
    """An id that the forum itself gave. One in a file might only count the rows."""

    def known_by(self, basis: Basis) -> set[str]:
        if basis == Basis.TEXT:
            return self.texts | self.rewrites
        return self.forum_ids if basis == Basis.FORUM_ID else self.author_ids


@dataclass(frozen=True)
class Subject:
    basis: Basis
    value: str

    def names(self, mention: Mention) -> bool:
        return self._wanted in mention.known_by(self.basis)

    @cached_property
    def _wanted(self) -> str:
        return comparable(self.value) if self.basis == Basis.TEXT else self.value


def comparable(text: str) -> str:
    """Forms, files and studies each treat spaces and line ends in their own way, so those don't count."""
    return " ".join(unicodedata.normalize("NFC", text).split())
