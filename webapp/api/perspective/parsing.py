"""Reading a request as loosely as Google does. Its own curl example leaves the names of fields unquoted."""

import json
import re
from typing import Any, TypeVar

from pydantic import ValidationError

from webapp.api.errors import describe
from webapp.api.perspective.errors import InvalidArgumentError
from webapp.api.perspective.messages import Message

Request = TypeVar("Request", bound=Message)

# A string's closing quote is optional and nothing backtracks, so the time stays linear on any input.
_PIECE = re.compile(
    r"""
    "(?:[^"\\]|\\.)*+"?
    | '(?P<single_quoted>(?:[^'\\]|\\.)*+)'?
    | (?P<word>\w++)(?P<colon>\s*+:)?
    | (?P<last_comma>,)(?=\s*+[]}])
    """,
    re.VERBOSE | re.DOTALL,
)
_REQUOTED = {"\\'": "'", '"': '\\"'}


def parse(body: bytes, kind: type[Request]) -> Request:
    try:
        fields = _loads(body.decode("utf-8-sig") or "{}")
    except (ValueError, RecursionError):
        raise InvalidArgumentError("Invalid JSON payload received.") from None
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        problems = describe(error.errors(include_input=False))
        raise InvalidArgumentError(f"Invalid JSON payload received. {problems}") from None


def _loads(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError:
        return json.loads(_PIECE.sub(_as_json, text), strict=False)


def _as_json(piece: re.Match[str]) -> str:
    if piece["colon"]:
        return f'"{piece["word"]}":'
    if piece["single_quoted"] is not None:
        return '"' + re.sub(r'\\.|"', lambda found: _REQUOTED.get(found[0], found[0]), piece["single_quoted"]) + '"'
    return "" if piece["last_comma"] else piece[0]
