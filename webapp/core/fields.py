"""Columns that hold any Python string. PostgreSQL refuses NUL, and no database can encode a lone surrogate."""

import json
import re
from typing import Any

from django.db import models

# U+FFFF is a noncharacter, so real text almost never needs escaping and stays readable in SQL.
_UNSTORABLE = re.compile("[\0\ud800-\udfff\uffff]")
_ESCAPED = re.compile("\uffff([0-9a-f]{4})")
_to_json = json.JSONEncoder(ensure_ascii=False).encode


def to_stored(text: str) -> str:
    return _UNSTORABLE.sub(lambda found: f"\uffff{ord(found[0]):04x}", text)


def from_stored(stored: str) -> str:
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), stored)


class AnyTextField(models.TextField[str, str]):
    """Django doesn't prepare the argument of `contains` and its kin, so pass that through `to_stored`."""

    def get_prep_value(self, value: str) -> str:
        return to_stored(value)

    def from_db_value(self, value: str | None, *_: object) -> str | None:
        """None comes from an outer join that found no row."""
        return value and from_stored(value)


class AnyJSONField(models.Field[Any, Any]):
    """JSON kept as text. Unlike jsonb, it also keeps the order of keys."""

    def get_internal_type(self) -> str:
        return "TextField"

    def get_prep_value(self, value: Any) -> str:
        return to_stored(_to_json(value))

    def from_db_value(self, value: str, *_: object) -> Any:
        return json.loads(from_stored(value))

    def value_to_string(self, obj: models.Model) -> Any:
        """Lets `dumpdata` write the value itself, so that `loaddata` gets it back."""
        return self.value_from_object(obj)
