"""The parts of a chart. Colours are attributes, so that it needs no style sheet and a page's own can override them."""

import re
from collections.abc import Iterable
from html import escape

FONT_SIZE = 13
ACCENT = "#11695f"
DARK = (
    "<style>@media (prefers-color-scheme: dark) { svg { color: #e6eae9 } .ground { fill: #1d2326 }"
    " .system { color: #6bd0c0 } }</style>"
)
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def document(name: str, width: int, height: int, parts: Iterable[str]) -> str:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="plot" role="img" viewBox="0 0 {width} {height}"'
        f' width="{width}" height="{height}" color="#1d2425" fill="currentColor" font-size="{FONT_SIZE}"'
        f' font-family="system-ui, sans-serif">{title(name)}'
    )
    return "\n".join([opening, '<rect class="ground" width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"])


def title(words: str) -> str:
    return f"<title>{_escaped(words)}</title>"


def line(x1: float, y1: float, x2: float, y2: float, *, opacity: float) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="currentColor" opacity="{opacity}"/>'


def text(words: str, x: float, y: float, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{_escaped(words)}</text>'


def _escaped(words: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", words))
