"""Adds the examples, meanings and errors of documentation.yml to the OpenAPI document."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml
from fastapi import FastAPI
from pydantic import ConfigDict, TypeAdapter

from carryon.messages.tasks import Command, Reply

from .history import PastTask
from .memory import Memory
from .skills import Skills
from .views import Overview, Setup

Json = dict[str, Any]


def document(api: FastAPI) -> None:
    generate = api.openapi
    api.openapi = cache(lambda: _completed(generate()))  # type: ignore[method-assign]


def _completed(spec: Json) -> Json:
    written = yaml.safe_load(Path(__file__).with_suffix(".yml").read_bytes())
    meanings, components = written["fields"], spec["components"]
    spec["info"]["description"], spec["security"] = written["introduction"], [{"token": []}]
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    components["responses"] = {str(code): {"description": text} for code, text in written["errors"].items()}
    _explain_fields(components["schemas"], meanings)
    for path, methods in spec["paths"].items():
        for method, operation in methods.items():
            example = written["examples"].get(f"{method.upper()} {path}", {})
            for parameter in operation.get("parameters", ()):
                parameter["description"] = meanings[parameter["name"]]
                if parameter["name"] in example:
                    parameter["example"] = example[parameter["name"]]
            if "requestBody" in operation:
                operation["requestBody"]["content"]["application/json"]["example"] = example["body"]
            # FastAPI describes its own form of a 422, which this API does not use.
            operation["responses"] |= {
                c: {"$ref": f"#/components/responses/{c}"} for c in components["responses"]
            }
    return spec


def _explain_fields(schemas: Json, meanings: dict[str, str]) -> None:
    """`Schema.field` prevails over the field's docstring. A bare name explains a route's own field."""
    models = tuple[Command, Reply, PastTask, Memory, Skills, Overview, Setup]
    in_code = TypeAdapter(models, config=ConfigDict(use_attribute_docstrings=True)).json_schema()["$defs"]
    for title, schema in schemas.items():
        for name, field in schema.get("properties", {}).items():
            docstring = in_code.get(title, {}).get("properties", {}).get(name, field).get("description")
            general = meanings.get(name) if title.startswith("Body_") else None
            if meaning := meanings.get(f"{title}.{name}") or docstring or general:
                field["description"] = meaning
