"""The document from which Google's client libraries build their methods."""

from typing import Any

from pydantic.json_schema import models_json_schema

from webapp.api.perspective import messages

NAME = "commentanalyzer"
VERSION = "v1alpha1"
METHODS: dict[str, tuple[type[messages.Message], type[messages.Message]]] = {
    "analyze": (messages.AnalyzeCommentRequest, messages.AnalyzeCommentResponse),
    "suggestscore": (messages.SuggestCommentScoreRequest, messages.SuggestCommentScoreResponse),
}


def discovery_document(root_url: str) -> dict[str, Any]:
    kinds = [kind for pair in METHODS.values() for kind in pair]
    _, schemas = models_json_schema([(kind, "validation") for kind in kinds], ref_template="{model}")
    return {
        "kind": "discovery#restDescription",
        "discoveryVersion": "v1",
        "id": f"{NAME}:{VERSION}",
        "name": NAME,
        "version": VERSION,
        "title": "Rephrain's Perspective-compatible API",
        "protocol": "rest",
        "rootUrl": root_url,
        "baseUrl": root_url,
        "servicePath": "",
        "basePath": "",
        "batchPath": "batch",
        "parameters": {
            "key": {"type": "string", "location": "query"},
            "alt": {"type": "string", "location": "query", "default": "json", "enum": ["json"]},
            "prettyPrint": {"type": "boolean", "location": "query"},
            "quotaUser": {"type": "string", "location": "query"},
        },
        "resources": {"comments": {"methods": {name: _method(name) for name in METHODS}}},
        "schemas": {name: {"id": name, **_plain(schema)} for name, schema in schemas["$defs"].items()},
    }


def _method(name: str) -> dict[str, Any]:
    request, response = METHODS[name]
    return {
        "id": f"{NAME}.comments.{name}",
        "path": f"{VERSION}/comments:{name}",
        "httpMethod": "POST",
        "parameters": {},
        "parameterOrder": [],
        "request": {"$ref": request.__name__},
        "response": {"$ref": response.__name__},
    }


def _plain(schema: dict[str, Any]) -> dict[str, Any]:
    """The part of JSON Schema that a discovery document knows. It has no null, so an optional field is its type."""
    schema = schema.get("anyOf", [schema])[0]
    plain = {name: schema[name] for name in ("$ref", "type", "enum") if name in schema}
    plain |= {name: _plain(schema[name]) for name in ("items", "additionalProperties") if schema.get(name)}
    if "properties" in schema:
        plain["properties"] = {name: _plain(field) for name, field in schema["properties"].items()}
    return plain
