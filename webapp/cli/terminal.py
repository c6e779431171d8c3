"""Showing other people's text in a terminal without letting it act on the terminal."""

import re

# Control characters but the line break, lone surrogates, and the marks that reorder what follows them.
UNSAFE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with each unsafe character spelled out, as in `\\x1b`."""
    return UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n"))


def one_line(message: str) -> str:
    return printable(" ".join(message.split()))
