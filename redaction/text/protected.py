"""The pieces of a comment that are not prose: they are never judged and never rewritten."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_TAGS = "a|b|i|u|s|p|br|hr|em|strong|span|div|img|ul|ol|li|h[1-6]|blockquote|quote|url|script|table|tr|td|sub|sup|del"
_ENDINGS = (
    "com|org|net|edu|gov|io|co\\.uk|info|py|js|ts|json|ya?ml|txt|csv|pdf|png|jpe?g|gif|html?|exe|zip|md|docx?|xlsx?"
)

# Backticks around plain words that address someone don't make them code.
_TALK = r"`{1,3}(?=[a-z\s,.!?']{1,300}+`)[^`]*?\b(?:you|your|u|ur)\b"

# Every repeat is bounded or anchored by a look-behind, so that no input takes quadratic time.
_PIECE = re.compile(
    rf"""
      (?P<code> (?!{_TALK})(?:```.{{1,5000}}?``` | `[^`\n]{{1,300}}`) | <(?:code|pre)>.{{0,2000}}?</(?:code|pre)>
              | \b[0-9a-f]{{4,12}}+(?:-[0-9a-f]{{4,12}}+){{2,8}}+\b | \b0x[0-9a-f]++\b
              | (?<![\w.])[a-z_][\w.]{{0,80}}+\(\) )
    | (?P<target> \]\((?:[^()\s]|\([^()\s]{{0,100}}\)){{1,2000}}+\) )
    | (?P<link> \b(?:https?://|ftp://|www\.)(?:[^\s<>()\[\]"“”.,!?;:]|[.,!?;:]++(?=[^\s<>()\[\]"“”])|\([^()\s]{{0,100}}\))++
              | (?<![\w.+-])[\w.+-]{{1,64}}+@[\w-]{{1,64}}+(?:\.[a-z]{{2,24}}+)++
              | (?<![\w.-])(?:[\w-]{{1,64}}+\.){{1,5}}(?:{_ENDINGS})\b(?:/[\w/%=&?\#-]*+)?
              | (?<!\S)(?:~|\.{{1,2}}|[a-z]:)?(?:[/\\][\w.-]++){{2,}}+ )
    | (?P<mention> (?<![\w*$@!\#])@\w++(?:[.-]\w++)*+(?![$*]) | (?<![\w/])/?[ru]/[\w-]++ )
    | (?P<markup> </?(?:{_TAGS})(?:\s+[\w-]{{1,40}}=(?:"[^"<>]{{0,2000}}"|'[^'<>]{{0,2000}}'|[^\s<>]{{1,2000}}))*+\s*/?>
              | \[/?(?:{_TAGS})(?:=[^\]\n]{{0,500}})?\] | &\#?\w{{1,10}}; | \[(?=[^\[\]\n]{{0,300}}\]\()
              | ^[ \t]{{0,8}}(?:>++|\#{{1,6}}(?=\ )|[-*+•](?=\ )|\d{{1,3}}[.)](?=\ )) )
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|~~)(?=[\w$@])[^\n]{1,300}?(?<=[^\s*])(\1)(?![\w*])")
# The word that the models read in a piece's place. They don't see markup at all.
_STAND_INS = {"code": "code", "link": "link", "mention": "user", "target": "", "markup": ""}


@dataclass(frozen=True)
class Protected:
    start: int
    end: int
    stand_in: str


def find_protected(text: str) -> list[Protected]:
    """Links, mentions, code and markup, in order of their start."""
    return sorted(_pieces(text), key=lambda piece: piece.start)


def without_emphasis(text: str) -> str:
    """The text with spaces for Markdown's paired stars and underscores, which are no masks."""
    return _EMPHASIS.sub(lambda match: match[0][len(match[1]) : -len(match[1])].center(len(match[0])), text)


def _pieces(text: str) -> Iterator[Protected]:
    for match in _PIECE.finditer(text):
        yield Protected(*match.span(), _STAND_INS[match.lastgroup or "markup"])
    for match in _EMPHASIS.finditer(text):
        yield Protected(*match.span(1), "")
        yield Protected(*match.span(2), "")
