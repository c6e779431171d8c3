"""An OpenAPI document as the tables and examples of the docs page."""

import json
import re
import shlex
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Kind:
    """A field's type in words, and the named object in it, if any."""

    words: str
    shape: str = ""


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    is_required: bool
    description: str


@dataclass(frozen=True)
class Shape:
    name: str
    description: str
    fields: list[Field]


@dataclass(frozen=True)
class Route:
    id: str
    group: str
    method: str
    path: str
    summary: str
    description: str
    fields: list[Field]
    answers: dict[str, Kind]
    curl: str


class Reference:
    def __init__(self, document: Json, site: str) -> None:
        self._paths: Json = document["paths"]
        self._schemas: Json = document["components"]["schemas"]
        self._site = site

    def routes(self) -> list[Route]:
        return [
            self._route(method.upper(), path, operation)
            for path, operations in self._paths.items()
            for method, operation in operations.items()
        ]

    def shapes(self) -> list[Shape]:
        """Every object but the bodies of requests, whose fields stand with their routes."""
        bodies = [self._body(operation) for operations in self._paths.values() for operation in operations.values()]
        return [
            Shape(name, schema.get("description", ""), self._fields(schema))
            for name, schema in sorted(self._schemas.items())
            if "properties" in schema and schema not in bodies
        ]

    def _route(self, method: str, path: str, operation: Json) -> Route:
        answers = {
            status: self._kind(_json_schema(response))
            for status, response in operation["responses"].items()
            if status.startswith("2") and "content" in response
        }
        return Route(
            id=operation["operationId"],
            group=operation["tags"][-1],
            method=method,
            path=path,
            summary=operation["summary"],
            description=operation.get("description", ""),
            fields=[*map(self._parameter, operation["parameters"]), *self._fields(self._body(operation))],
            answers=answers,
            curl=self._curl(method, path, operation),
        )

    def _curl(self, method: str, path: str, operation: Json) -> str:
        body = self._body(operation)
        address = self._site + re.sub(r"\{\w+\}", "1", path)
        lines = [f"curl {address}" if body or method == "GET" else f"curl -X {method} {address}"]
        lines.append('-H "Authorization: Bearer $KEY"')
        for one in operation["parameters"]:
            if one["in"] == "header" and "examples" in one["schema"]:
                lines.append(f"-H '{one['name']}: {one['schema']['examples'][0]}'")
        if body:
            lines += ["-H 'Content-Type: application/json'", f"-d {shlex.quote(json.dumps(self._example(body)))}"]
        return " \\\n  ".join(lines)

    def _example(self, schema: Json) -> Any:
        schema = self._resolved(schema)
        if choices := schema.get("examples") or schema.get("enum"):
            return choices[0]
        if "properties" in schema:
            return {name: self._example(schema["properties"][name]) for name in schema.get("required", ())}
        return 1 if schema.get("type") == "integer" else "…"

    def _body(self, operation: Json) -> Json:
        return self._resolved(_json_schema(operation["requestBody"])) if "requestBody" in operation else {}

    def _parameter(self, parameter: Json) -> Field:
        name = f"{parameter['name']} ({parameter['in']})"
        return Field(name, self._kind(parameter["schema"]), parameter["required"], parameter.get("description", ""))

    def _fields(self, schema: Json) -> list[Field]:
        return [
            Field(name, self._kind(field), name in schema.get("required", ()), field.get("description", ""))
            for name, field in schema.get("properties", {}).items()
        ]

    def _kind(self, field: Json) -> Kind:
        schema = self._resolved(field)
        if "properties" in schema:
            return Kind(schema["title"], schema["title"])
        if "enum" in schema:
            return Kind(" | ".join(map(json.dumps, schema["enum"])))
        if choices := schema.get("anyOf") or schema.get("allOf"):
            kinds = [self._kind(choice) for choice in choices]
            return Kind(" | ".join(kind.words for kind in kinds), max(kind.shape for kind in kinds))
        if "items" in schema:
            each = self._kind(schema["items"])
            return Kind(f"list of {each.words}", each.shape)
        return Kind(schema.get("format") or schema.get("type", "anything"))

    def _resolved(self, schema: Json) -> Json:
        return self._schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _json_schema(message: Json) -> Json:
    schema: Json = message["content"]["application/json"]["schema"]
    return schema
