"""What an uploaded row's cells say of its comment and of that comment's parent."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote, unquote_plus

from redaction.files import Cell, cell_text
from redaction.files.cells import CellStyle
from webapp.privacy.subjects import Basis, Mention, comparable

# A heading is read less its case, spaces and punctuation. Each of the last three groups is named after a basis.
_HEADING = re.compile(
    r"(?:data|snippet|toplevelcomment|wp)*(?P<parent>parent|(?:in)?replyto)?(?:comment)?(?:"
    r"(?P<forum_id>(?:forum)?id)"
    r"|(?P<author_id>(?:author|user)(?:id|name|username|displayname|channelid(?:value)?)?|from(?:id|name))"
    r"|(?P<text>text|body|message|content|)"
    r")"
)
_PARENT = re.compile(r"(?i)parent|(?:in)?[\W_]?reply[\W_]?to")


class Value(NamedTuple):
    """A cell, or one of the values nested in it."""

    column: str
    text: str
    is_of_parent: bool
    basis: Basis | None

    def quotes(self, texts: Set[str]) -> bool:
        """A lone word such as “no” is more often a label than a comment."""
        text = comparable(self.text)
        return text in texts and (" " in text or (self.basis in (None, Basis.TEXT) and "parent" in self.column.lower()))


class CellCopy(NamedTuple):
    """Where another row holds a comment, or names its author."""

    comment_id: int
    column: str
    is_only_in_link: bool


def values_in(cells: Mapping[str, Cell]) -> list[Value]:
    return [
        Value(column, text, *_meaning(path, text.isdecimal()))
        for column, cell in cells.items()
        for path, text in _leaves(column, cell)
        if text
    ]


def values_in_links(styles: Mapping[str, CellStyle]) -> list[Value]:
    """Each part of a link's path, and each of its parameters, with a plus read both as itself and as a space."""
    return [
        Value(column, text, False, None)
        for column, style in styles.items()
        if (link := style.get("link"))
        for part in {*re.split(r"[/?#]", link), *re.findall(r"=([^&#]*)", link)}
        for text in {unquote(part), unquote_plus(part)}
    ]


def mention_in(values: list[Value], *, of_parent: bool) -> Mention:
    """A row's own text is not among its cells."""
    mention = Mention(set(), set(), set(), set())
    for value in values:
        if value.is_of_parent != of_parent or value.basis is None:
            continue
        if value.basis != Basis.TEXT:
            mention.known_by(value.basis).add(value.text)
        elif of_parent and not value.text.isdecimal():
            mention.texts.add(comparable(value.text))
    return mention


def nested_in(cells: Mapping[str, Cell]) -> Iterator[tuple[Mention, set[str]]]:
    """Each further comment that the row holds with a text of its own, such as a quoted post, and its columns."""
    for fields, columns in _objects(cells):
        values = [value for value in values_in(fields) if not value.is_of_parent]
        if texts := {comparable(value.text) for value in values if value.basis == Basis.TEXT}:
            yield mention_in(values, of_parent=False)._replace(texts=texts), columns


def _objects(cells: Mapping[str, Cell]) -> Iterator[tuple[Mapping[str, Cell], set[str]]]:
    """An object is spread over dotted columns, or stands whole in a cell. A parent is read with its row."""
    dotted: dict[str, dict[str, Cell]] = defaultdict(dict)
    for column, cell in cells.items():
        if _PARENT.match(column):
            continue
        for dot in re.finditer(r"\.", column):
            dotted[column[: dot.end()]][column[dot.end() :]] = cell
        waiting = [cell]
        while waiting:
            if isinstance(inner := waiting.pop(), dict):
                yield inner, {column}
                waiting += inner.values()
            elif isinstance(inner, list):
                waiting += inner
    yield from ((fields, {prefix + name for name in fields}) for prefix, fields in dotted.items())


def _leaves(column: str, cell: Cell) -> Iterator[tuple[str, str]]:
    waiting = [(column, cell)]
    while waiting:
        path, cell = waiting.pop()
        if isinstance(cell, dict):
            waiting += [(f"{path}.{name}", inner) for name, inner in cell.items()]
        elif isinstance(cell, list):
            waiting += [(path, inner) for inner in cell]
        else:
            yield path, cell_text(cell).strip()


@lru_cache(maxsize=4096)
def _meaning(path: str, is_number: bool) -> tuple[bool, Basis | None]:
    heading = re.sub(r"[\W_]", "", path.lower())
    # A number under a bare `id` may only count the file's rows, so it says nothing of whose comment this is.
    if not (found := _HEADING.fullmatch(heading)) or (is_number and heading == "id"):
        return False, None
    return bool(found["parent"]), Basis(str(found.lastgroup))
