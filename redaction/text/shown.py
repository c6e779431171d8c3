"""A comment as its readers see it, with the way back to what was typed."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain

import regex

from redaction.text.markup import Piece, find_markup

_SMALL_CAPITALS = str.maketrans("ᴀʙᴄᴅᴇꜰғɢʜɪᴊᴋʟᴍɴᴏᴘꞯǫʀꜱᴛᴜᴠᴡʏᴢ", "abcdeffghijklmnopqqrstuvwyz")
_IN_SMALL_CAPITALS = regex.compile(r"(?<!\p{L})(?=\p{L}{0,40}[ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡʏᴢ])\p{L}++")
_ENCLOSED = r"[Ⓐ-ⓩ\U0001F130-\U0001F149\U0001F150-\U0001F169\U0001F170-\U0001F189\U0001F1E6-\U0001F1FF]"
_ENCLOSED_RUN = regex.compile(rf"{_ENCLOSED}(?:[\p{{Cf}}\ufe0f ]{{0,3}}+{_ENCLOSED})++")
_ENCLOSED_LETTER = regex.compile(rf"(?P<flag>\p{{Regional_Indicator}}{{2}})|{_ENCLOSED}\ufe0f?")


class Shown:
    """`text` has no marks, and plain letters for escaped or fancy ones. Links and code stand as they were typed."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.markup = find_markup(source)
        self._starts: Sequence[int] = range(len(source))
        self._ends: Sequence[int] = range(1, len(source) + 1)
        self.text = source
        self._change(sorted([*self.markup.marks, *self.markup.escapes]))
        if not self.text.isascii():
            self.text = _IN_SMALL_CAPITALS.sub(lambda word: word[0].translate(_SMALL_CAPITALS), self.text)
            self._change(list(_enclosed_letters(self.text)))

    def in_source(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of `text` was typed."""
        return self._starts[start], self._ends[end - 1]

    def index(self, offset: int) -> int:
        """Where in `text` an offset of the source lies."""
        return bisect_left(self._starts, offset)

    def shows(self, start: int, end: int) -> bool:
        """Whether a reader sees any of this stretch of the source."""
        return self.index(start) < self.index(end)

    def _change(self, pieces: Sequence[Piece]) -> None:
        if not pieces:
            return
        texts: list[str] = []
        starts: list[Sequence[int]] = []
        ends: list[Sequence[int]] = []
        position = 0
        for start, end, new in pieces:
            # Two characters for one would have to share an offset.
            new = new[:1]
            texts += self.text[position:start], new
            starts += self._starts[position:start], [self._starts[start]] * len(new)
            ends += self._ends[position:start], [self._ends[end - 1]] * len(new)
            position = end
        self.text = "".join(texts) + self.text[position:]
        self._starts, self._ends = [*chain(*starts), *self._starts[position:]], [*chain(*ends), *self._ends[position:]]


def _enclosed_letters(text: str) -> Iterator[Piece]:
    """Letters in circles and squares, and the regional indicators, unless they pair up as real flags."""
    for run in _ENCLOSED_RUN.finditer(text):
        matches = list(_ENCLOSED_LETTER.finditer(text, *run.span()))
        if all(match["flag"] and _is_flag(match[0]) for match in matches):
            continue
        for match in matches:
            spans = [(at, at + 1) for at in range(*match.span())] if match["flag"] else [match.span()]
            yield from (Piece(start, end, unicodedata.name(text[start])[-1].lower()) for start, end in spans)


def _is_flag(pair: str) -> bool:
    # Its tables take a moment to load, and few comments need them.
    from emoji import is_emoji

    return is_emoji(pair)
