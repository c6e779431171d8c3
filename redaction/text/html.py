"""The one reader of HTML: where a comment's tags and entities are, and what a browser would make of them."""

import re
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

BLOCKS = frozenset(
    "address article aside blockquote br caption center dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6"
    " header hr li ol p pre section summary table tbody td tfoot th thead tr ul".split()
)
_KNOWN = BLOCKS | frozenset(
    "a abbr b big cite code del em font i img ins kbd mark q quote s script small span spoiler strike strong sub sup"
    " tt u url wbr".split()
)
_NEED_NO_VALUE = frozenset("alt async checked controls defer disabled download hidden itemscope open reversed".split())
# The parser takes quadratic time over tags that never end, so it is shown only those that do.
_MAY_BE_A_TAG = re.compile(r"<(?:/?[a-zA-Z](?:[^<>\"']|\"[^\"<]*+\"|'[^'<]*+')*+|!--[^<>]*--)>")
_ENTITY = re.compile(r"&(?:#(?:\d{1,99}|[xX][0-9a-fA-F]{1,99});?|[a-zA-Z]\w{1,31};)")
# Python refuses to read a number of thousands of digits, and no character has one.
_ENDLESS_NUMBER = re.compile(r"&#\d{100,};?")


class Tag(NamedTuple):
    start: int
    end: int
    name: str
    closes: bool = False


class _Parser(HTMLParser):
    # A forum that doesn't run a script shows its text.
    CDATA_CONTENT_ELEMENTS = RCDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self, text: str) -> None:
        super().__init__()
        self.tags: list[Tag] = []
        self.with_prose: set[Tag] = set()
        self._ends = {match.start(): match.end() for match in _MAY_BE_A_TAG.finditer(text)}
        position = 0
        for start, end in self._ends.items():
            # On one line, the parser's column is an offset.
            self.feed(" " * (start - position) + text[start:end].replace("\n", " "))
            position = end

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add(tag, has_prose=any(value is None and _may_be_a_word(name) for name, value in attrs))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        start = self.getpos()[1]
        self._add(tag, closes=True, has_prose=self._ends.get(start, 0) - start > len(f"</{tag} >"))

    def handle_comment(self, data: str) -> None:
        self._add("wbr", has_prose=sum(map(str.isalpha, data)) > 1)

    def _add(self, name: str, *, closes: bool = False, has_prose: bool) -> None:
        if (start := self.getpos()[1]) in self._ends:
            self.tags.append(Tag(start, self._ends[start], name, closes))
            if has_prose:
                self.with_prose.add(self.tags[-1])


def _may_be_a_word(attribute: str) -> bool:
    return attribute not in _NEED_NO_VALUE and not attribute.startswith("data-")


def find_tags(text: str) -> list[Tag]:
    """The tags of a text that may or may not be HTML. "<a real clown>" and "<sarcasm>" are words."""
    if "<" not in text:
        return []
    parser = _Parser(text)
    tags = [tag for tag in parser.tags if tag not in parser.with_prose]
    paired = {tag.name for tag in tags if tag.closes} & {tag.name for tag in tags if not tag.closes}
    return [tag for tag in tags if tag.name in _KNOWN or (tag.name in paired and len(tag.name) < 3)]


def find_entities(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each is, and its characters."""
    for match in _ENTITY.finditer(text):
        # "&notice;" starts with an entity, but is none.
        if len(characters := unescape(match[0])) <= 2:
            yield *match.span(), characters


def html_as_text(html: str) -> str:
    """Text that is known to be HTML, for a person to read. The lines of a block quotation start with "> "."""
    lines, depth, position = [(0, "")], 0, 0
    for tag in [*_Parser(html).tags, Tag(len(html), len(html), "br")]:
        lines[-1] = depth, lines[-1][1] + html[position : tag.start]
        position = tag.end
        if tag.name == "blockquote":
            depth = max(0, depth + (-1 if tag.closes else 1))
        if tag.name in BLOCKS:
            lines.append((depth, ""))
    decoded = ((depth, unescape(_ENDLESS_NUMBER.sub("\ufffd", text))) for depth, text in lines)
    return "\n".join(
        "> " * bool(depth) + line
        for depth, text in decoded
        for line in text.replace("\N{NO-BREAK SPACE}", " ").strip().splitlines()
    )
