"""Fitting a system's name into a narrow place. It is never cut short, since names often differ only at the end."""

import re
from unicodedata import east_asian_width

from redaction.svg import FONT_SIZE

_PIECE = re.compile(r"[^\s_/=:+,-]*[\s_/=:+,-]+|.+", re.DOTALL)


def pieces(name: str) -> list[str]:
    """Its words, each with the spaces or marks after it. A line may end after any of them."""
    return _PIECE.findall(name)


def wrapped(name: str, room: float) -> list[str]:
    """Lines of a chart. Only a word that is wider than `room` by itself is broken."""
    lines = [""]
    for piece in pieces(name):
        for part in [piece] if text_width(piece) <= room else piece:
            if lines[-1] and text_width(lines[-1] + part) > room:
                lines.append("")
            lines[-1] += part
    return lines


def text_width(text: str) -> float:
    """In a chart, on the generous side, since the reader's font is unknown."""
    return FONT_SIZE * sum(map(_ems, text))


def _ems(character: str) -> float:
    if character in "mwMW@%" or east_asian_width(character) in "WF":
        return 1.0
    return 0.4 if character in "fijlrt .,-" else 0.78 if character.isupper() else 0.64
