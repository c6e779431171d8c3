"""The OpenAPI document: what ninja makes of the routes, with what it can't see."""

from functools import cache
from typing import Any

from pydantic.json_schema import models_json_schema

from webapp.api import v1
from webapp.api.errors import Error
from webapp.api.submissions import NewBatch

_REFERENCE = "#/components/schemas/{model}"
_REFUSAL = {
    "description": "A refusal. With 429 and 503, `Retry-After` gives the seconds to wait.",
    "content": {"application/json": {"schema": {"$ref": _REFERENCE.format(model="Error")}}},
}


@cache
def spec() -> dict[str, Any]:
    document = dict(v1.api.get_openapi_schema(path_prefix=f"/{v1.PREFIX}"))
    _, unseen = models_json_schema([(Error, "validation"), (NewBatch, "validation")], ref_template=_REFERENCE)
    document["components"]["schemas"] |= unseen["$defs"]
    for operations in document["paths"].values():
        for operation in operations.values():
            own = {str(status): response for status, response in operation["responses"].items()}
            operation["responses"] = own | {"4XX": _REFUSAL, "503": _REFUSAL}
    return document
