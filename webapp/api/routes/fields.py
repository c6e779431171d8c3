"""What several routes take."""

from typing import Annotated

from ninja import Query
from pydantic import BeforeValidator

MAX_LABEL_CHARS = 2_000
PAGE_SIZE = 100
MAX_PAGE_SIZE = 1_000
ABOUT_CURSOR = "The last page's `next_cursor`."


def _label(value: object) -> object:
    """Forums number their comments, and send null for what one lacks."""
    if isinstance(value, str) and len(value) > MAX_LABEL_CHARS:
        raise ValueError(f"it can have at most {MAX_LABEL_CHARS:,} characters")
    return "" if value is None else str(value) if type(value) is int else value


Label = Annotated[str, BeforeValidator(_label, json_schema_input_type=str | int | None)]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE_SIZE, description="The most comments on a page.")]
