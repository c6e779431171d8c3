"""A comment's HTML as the text that its readers see."""

import html
import re

# Coral sanitises a comment first, so a "<" that its author typed is an entity here, and every other starts a tag.
_TAG = re.compile(r"<[a-zA-Z/][^<>]*>")
_BREAKS = re.compile(r"(?:</?(?:br|div|p|li|ul|ol|blockquote)(?![a-z])[^<>]*>)+", re.IGNORECASE)
# Python refuses to read a number of thousands of digits, and no character has one.
_ENDLESS_NUMBER = re.compile(r"&#\d{100,}")


def text_of(markup: str) -> str:
    """Inline tags leave no gap, so making half of a word bold doesn't hide it."""
    text = _TAG.sub("", _BREAKS.sub("\n", markup))
    return html.unescape(_ENDLESS_NUMBER.sub("\ufffd", text)).replace("\N{NO-BREAK SPACE}", " ").strip()
