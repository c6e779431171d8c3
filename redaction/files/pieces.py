"""Text that a platform saved as JSON, in pieces."""

import json
import re

from redaction.files.cells import Cell
from redaction.files.columns import TEXT, WRAPPERS

STARTS_LIKE_JSON = re.compile(r'\s*(?:\[\s*(?:"(?:[^"\\]|\\.)*+"\s*,\s*)?)?\{\s*"')
HOLDERS = (TEXT, "takeoutSegments", *WRAPPERS)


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
    """The JSON objects that make up a whole cell, as in YouTube's CSV, or else the text itself."""
    if not STARTS_LIKE_JSON.match(text):
        return text
    try:
        value: Cell = json.loads(f"[{text}]", object_pairs_hook=_without_repeats, strict=False)
    except (ValueError, RecursionError):
        return text
    return value


def hides_words(cell: Cell) -> bool:
    """Whether joining would drop more than marks and links. An author could type such JSON to slip past the check."""
    if isinstance(cell, list):
        return any(map(hides_words, cell))
    if not isinstance(cell, dict):
        return False
    holder = _holder(cell)
    return any(hides_words(value) if key == holder else not _is_markup(key, value) for key, value in cell.items())


def _holder(piece: dict[str, Cell]) -> str | None:
    return next((key for key in HOLDERS if key in piece), None)


def _is_markup(key: str, value: Cell) -> bool:
    is_known = key in ("type", "href") or isinstance(value, dict | bool)
    return is_known and not re.search(r"\s|\\[nrt]", json.dumps({key: value}, separators=(",", ":")))


def _without_repeats(pairs: list[tuple[str, Cell]]) -> dict[str, Cell]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a repeated key would hide its first value")
    return dict(pairs)
