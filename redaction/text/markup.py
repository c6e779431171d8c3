"""The pieces of a comment that are not prose: links, mentions and code, and the marks of four kinds of markup.

Nothing says which kind a forum uses, so Markdown, HTML, BBCode and Discord's markup are all looked for.
Every repeat in these patterns is bounded or anchored by a look-behind, so that no input takes quadratic time.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from redaction.text.html import BLOCKS, Tag, find_entities, find_tags

BREAK = "\n"
_ENDINGS = (
    "com|org|net|edu|gov|io|co\\.uk|info|py|js|ts|json|ya?ml|txt|csv|pdf|png|jpe?g|gif|html?|exe|zip|md|docx?|xlsx?"
)
# Backticks around plain words that address someone don't make them code.
_TALK = r"`{1,3}(?=[a-z\s,.!?']{1,300}+`)[^`]*?\b(?:you|your|u|ur)\b"
_FENCED = re.compile(
    rf"(?<!\\)(?!{_TALK})(?:```.{{1,5000}}?```|`[^`\n]{{1,300}}`)|\[code(?:=\w{{1,20}})?\].{{0,2000}}?\[/code\]",
    re.IGNORECASE | re.DOTALL,
)
_LONGEST_CODE_ELEMENT = 2000
_BBCODE_BLOCKS = frozenset("quote list * center left right".split())
_BBCODE = re.compile(
    r"\[(/?)(b|i|u|s|url|img|color|size|font|spoiler|sub|sup|del|em|strong|quote|list|\*|center|left|right|li|ul|ol|p|br"
    r"|hr|table|tr|td|h[1-6])(?:(?: \w{1,20})?=[^\]\n]{0,500})?\](?!\()",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    rf"""
      (?P<code> \b[0-9a-f]{{4,12}}+(?:-[0-9a-f]{{4,12}}+){{2,8}}+\b | \b0x[0-9a-f]++\b
              | (?<![\w.])[a-z_][\w.]{{0,80}}+\(\) | <t:\d{{1,20}}(?::\w)?> )
    | (?: \]\((?:[^()\s]|\([^()\s]{{0,100}}\)){{1,2000}}+\) | \[(?=[^\[\]\n]{{0,300}}\]\()
              | <a?:\w{{1,32}}:\d{{1,20}}> )
    | (?P<link> \b(?:https?://|ftp://|www\.)
                (?:[^\s<>()\[\]"“”.,!?;:|\0]|[.,!?;:]++(?=[^\s<>()\[\]"“”|\0])|\([^()\s]{{0,100}}\))++
              | (?<![\w.+-])[\w.+-]{{1,64}}+@[\w-]{{1,64}}+(?:\.[a-z]{{2,24}}+)++
              | (?<![\w.-])(?:[\w-]{{1,64}}+\.){{1,5}}(?:{_ENDINGS})\b(?:/[\w/%=&?\#-]*+)?
              | (?<![^\s\0])(?:~|\.{{1,2}}|[a-z]:)?(?:[/\\][\w.-]++){{2,}}+ | <\#\d{{1,20}}> )
    | (?P<user> (?<![\w*$@!\#])@\w++(?:[.-]\w++)*+(?![$*]) | (?<![\w/])/?[ru]/[\w-]++ | <@[!&]?\d{{1,20}}> )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# A key or a part number: hyphenated groups, one of which mixes letters and digits, and one of which has three digits.
_SERIAL = re.compile(
    r"(?<![\w-])(?=[\w-]{0,60}?(?:[a-z]\d+[a-z]|\d[a-z]+\d))(?=[\w-]{0,60}?(?:\d[a-z]?){3})(?![\w-]{0,60}?[a-z]{4})"
    r"[a-z\d]{1,12}+(?:-[a-z\d]{1,12}+){1,8}+(?![\w-])",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_ANGLE = r"(?:>|&gt;)"
# ">!spoiler!<", ">:(" and ">5 people" quote nobody.
_QUOTED_LINE = re.compile(rf"^[ \t]{{0,8}}((?:{_ANGLE} ?)++)(?:(?<= )|(?![!:=_<\d-]|\.[<>&]))[^\r\n]*+", re.MULTILINE)
_LINE_MARK = re.compile(r"^[ \t\0]{0,12}+(\#{1,6}|-\#|[-*+•]|\d{1,3}[.)])(?= )", re.MULTILINE)
# Stars inside a word may be a mask, so those are left to the reader of disguises.
_PAIRS = (
    re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})(?=[\w$@\0~|])[^\n]{1,300}?(?<=[^\s*])(\1)(?![\w*])"),
    re.compile(r"(~~|\|\|)(?=[^\s~|])[^\n]{1,300}?(?<=\S)(\1)"),
    re.compile(r"(?<!_)(__)(?=[^\W_])[^\W_]{1,30}+(__)(?!_)"),
    re.compile(rf"({_ANGLE}!)[^\n]{{1,300}}?(!(?:<|&lt;))"),
)


class Piece(NamedTuple):
    start: int
    end: int
    text: str = ""


@dataclass
class Markup:
    asides: list[Piece] = field(default_factory=list)
    """Links, mentions and code, each with the word that the models read in its place."""
    marks: list[Piece] = field(default_factory=list)
    """What a reader doesn't see. One that ends a line has `BREAK` for its text."""
    escapes: list[Piece] = field(default_factory=list)
    """Entities and Markdown's escapes, each with the characters that it stands for."""
    quotations: list[Piece] = field(default_factory=list)


def find_markup(source: str) -> Markup:
    """Each step blanks out what it has found, so that no two pieces overlap."""
    found, text = Markup(), source

    def take(into: list[Piece], pieces: Iterable[Piece]) -> None:
        nonlocal text
        # What spans an earlier piece is not what it seemed.
        new = sorted(piece for piece in pieces if text.count("\0", *piece[:2]) == source.count("\0", *piece[:2]))
        into += new
        text = _blanked(text, new)

    take(found.asides, (Piece(*match.span(), "code") for match in _FENCED.finditer(text)))
    tags = find_tags(text)
    code = [Piece(*one[:2], "code") for one in _elements(tags, {"code", "pre"})]
    take(found.asides, (one for one in code if one.end - one.start <= _LONGEST_CODE_ELEMENT))
    tags = [tag for tag in tags if text[tag.start] == "<"]
    take(found.marks, (Piece(tag.start, tag.end, BREAK * (tag.name in BLOCKS)) for tag in tags))
    bbcode = [Tag(*match.span(), match[2].lower(), bool(match[1])) for match in _BBCODE.finditer(text)]
    take(found.marks, (Piece(tag.start, tag.end, BREAK * (tag.name in BLOCKS | _BBCODE_BLOCKS)) for tag in bbcode))
    found.quotations += _elements(sorted(tags + bbcode), {"blockquote", "quote"})

    lines = list(_QUOTED_LINE.finditer(text))
    found.quotations += _quoted_lines(text, lines)
    take(found.marks, (Piece(line.start(1), line.start(1) + len(line[1].rstrip())) for line in lines))
    take(found.marks, (Piece(*match.span(1)) for match in _LINE_MARK.finditer(text)))

    pieces = [Piece(*match.span(), match.lastgroup or "") for match in _ASIDE.finditer(text)]
    take(found.asides, (piece for piece in pieces if piece.text))
    take(found.marks, (piece for piece in pieces if not piece.text))
    take(found.asides, (Piece(*match.span(), "code") for match in _SERIAL.finditer(text)))
    take(found.escapes, (Piece(*match.span(), match[1]) for match in _ESCAPE.finditer(text)))
    for pair in _PAIRS:
        take(found.marks, (Piece(*match.span(side)) for match in pair.finditer(text) for side in (1, 2)))
    take(found.escapes, (Piece(*entity) for entity in find_entities(text)))
    return Markup(sorted(found.asides), sorted(found.marks), sorted(found.escapes), _joined(found.quotations))


def _joined(pieces: Iterable[Piece]) -> list[Piece]:
    """In order, with those that overlap made one."""
    joined: list[Piece] = []
    for start, end, _ in sorted(pieces):
        if joined and start < joined[-1].end:
            start, end = joined[-1].start, max(end, joined.pop().end)
        joined.append(Piece(start, end))
    return joined


def _blanked(text: str, pieces: Iterable[Piece]) -> str:
    parts, position = [], 0
    for piece in pieces:
        parts += [text[position : piece.start], (BREAK if piece.text == BREAK else "\0") * (piece.end - piece.start)]
        position = piece.end
    return "".join(parts) + text[position:]


def _elements(tags: Iterable[Tag], names: set[str]) -> list[Piece]:
    """The outermost of these elements. One that is never closed doesn't count, or it would hide all that follows."""
    opened: dict[str, list[int]] = defaultdict(list)
    elements: list[Piece] = []
    for tag in tags:
        if tag.name in names and not tag.closes:
            opened[tag.name].append(tag.start)
        elif opened[tag.name]:
            elements.append(Piece(opened[tag.name].pop(), tag.end))
    return _joined(elements)


def _quoted_lines(text: str, lines: list[re.Match[str]]) -> list[Piece]:
    """A line without the mark is the author's own, as on Discord, where ">>> " also quotes all that follows."""
    if len(lines) == 1 and lines[0][1] == ">>> ":
        return [Piece(lines[0].start(), len(text))]
    return [Piece(*line.span()) for line in lines]
