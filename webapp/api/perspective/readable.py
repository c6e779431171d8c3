"""A comment as the models read it, with the way back to UTF-16 offsets in what was sent."""

import re
from collections.abc import Iterator
from html import unescape

from webapp.api.perspective.messages import TextEntry

_MARKUP = re.compile(r"</?(?P<tag>[a-z][a-z0-9]*+)[^<>]*+>|(?P<entity>&#?\w{1,32};)", re.IGNORECASE)
_BREAKS = frozenset("blockquote br dd div dt h1 h2 h3 h4 h5 h6 hr li ol p pre td th tr ul".split())


class Readable:
    def __init__(self, entry: TextEntry) -> None:
        self._places: list[tuple[int, int]] = []
        self.units = 0
        pieces = list(_html_pieces(entry.text) if entry.type == "HTML" else _plain_pieces(entry.text))
        for sent, read in pieces:
            begin, self.units = self.units, self.units + len(sent.encode("utf-16-le", "surrogatepass")) // 2
            self._places += [(begin, self.units)] * len(read)
        self.text = "".join(read for _, read in pieces)

    def place_of(self, start: int, end: int) -> tuple[int, int]:
        return self._places[start][0], self._places[end - 1][1]


def _plain_pieces(text: str) -> Iterator[tuple[str, str]]:
    return zip(text, text, strict=True)


def _html_pieces(text: str) -> Iterator[tuple[str, str]]:
    """Each piece as it was sent and as it reads."""
    position = 0
    for found in _MARKUP.finditer(text):
        yield from _plain_pieces(text[position : found.start()])
        yield found[0], unescape(found[0]) if found["entity"] else "\n\n" * (found["tag"].lower() in _BREAKS)
        position = found.end()
    yield from _plain_pieces(text[position:])
