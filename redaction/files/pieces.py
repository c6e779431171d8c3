"""Text that a platform saved as JSON, in pieces."""

import json
import re

from redaction.files.cells import Cell
from redaction.files.columns import TEXT, WRAPPERS

STARTS_LIKE_JSON = re.compile(r'\s*(?:\[\s*(?:"(?:[^"\\]|\\.)*+"\s*,\s*)?)?\{\s*"')
HOLDERS = (TEXT, "takeoutSegments", *WRAPPERS)
_URL = r'"(?:https?|tg)://[^\s"\\]+"'
# What stands beside a piece's text in Takeout and in Telegram: each dotted key, with its values as JSON.
MARKUP = {
    "mention.externalChannelId": r'"UC[\w-]{22}"',
    "videoLink.externalVideoId": r'"[\w-]{11}"',
    **dict.fromkeys(("link.linkUrl", "emoji.customEmojiUrl", "href"), _URL),
    **dict.fromkeys(("videoLink.startTimeSeconds", "user_id"), r'\d+|"\d+"'),
    **dict.fromkeys(("bold", "italics", "strikethrough", "collapsed"), "true|false"),
    "type": r'"(?:plain|bold|italic|underline|strikethrough|spoiler|code|pre|blockquote|link|text_link|mention'
    r'|mention_name|hashtag|cashtag|bot_command|email|phone|bank_card|custom_emoji|unknown)"',
    "language": r'""',
    "document_id": r'"(?:\d*|(?:stickers|video_files)/(?:Animated)?[Ss]ticker(?: \(\d+\))?\.(?:webp|webm|tgs))"',
}


def joined(cell: Cell) -> str | None:
    """The text of a string, a piece or a list of pieces, and None for any other value."""
    if isinstance(cell, dict):
        if holder := _holder(cell):
            return joined(cell[holder])
        return "" if "emoji" in cell else None
    if not isinstance(cell, list):
        return cell if isinstance(cell, str) else None
    texts = [text for piece in cell if (text := joined(piece)) is not None]
    if len(texts) < len(cell):
        return None
    are_bare_words = all(isinstance(piece, str) and piece == piece.strip() for piece in cell)
    return (" " if are_bare_words else "").join(texts)


def embedded_json(text: str) -> Cell:
    """The pieces that make up a whole cell, as in YouTube's CSV. Any other JSON is the author's, and stays text."""
    if not STARTS_LIKE_JSON.match(text):
        return text
    try:
        value: Cell = json.loads(f"[{text}]", object_pairs_hook=_without_repeats, strict=False)
        return value if _is_only_pieces(value) else text
    except (ValueError, RecursionError):
        return text


def _is_only_pieces(cell: Cell) -> bool:
    """Whether joining drops only marks and links. An author could type other JSON to slip past the check."""
    if isinstance(cell, list):
        return all(map(_is_only_pieces, cell))
    if not isinstance(cell, dict):
        return isinstance(cell, str)
    if list(cell) == ["takeoutSegments"]:
        return _is_only_pieces(cell["takeoutSegments"])
    has_text = isinstance(cell[TEXT], str) if TEXT in cell else "emoji" in cell
    return has_text and all(_is_markup(key, value) for key, value in cell.items() if key != TEXT)


def _holder(piece: dict[str, Cell]) -> str | None:
    return next((key for key in HOLDERS if key in piece), None)


def _is_markup(key: str, value: Cell) -> bool:
    if isinstance(value, dict) and value:
        return all(_is_markup(f"{key}.{inner}", item) for inner, item in value.items())
    return key in MARKUP and bool(re.fullmatch(MARKUP[key], json.dumps(value)))


def _without_repeats(pairs: list[tuple[str, Cell]]) -> dict[str, Cell]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a repeated key would hide its first value")
    return dict(pairs)
