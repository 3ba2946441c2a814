"""Writes docs/streams.md and docs/configuration.md from the code: `python scripts/reference.py`."""

import ast
import dataclasses
import inspect
import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from carryon.config.preset import Preset
from carryon.config.rig import Rig
from carryon.config.settings import DATAFLOW, Settings
from carryon.config.yaml_files import read_yaml
from carryon.evaluation.node_replay import ALL_STREAMS
from carryon.evaluation.scene import SceneTask
from carryon.messages import codec
from carryon.messages.pictures import METADATA, is_picture_stream
from carryon.robot.files import RobotFile
from carryon.sim.world import World
from carryon.world.catalogue import Catalogue

DOCS = Path(__file__).parents[1] / "docs"

_INTRODUCTION = """\
# Streams

This page is generated from the dataclasses by `python scripts/reference.py`.

A message is an Arrow struct array of one row, so any dora node reads it with
`event["value"].to_pylist()[0]`, as [`examples/plain_node.py`](../examples/plain_node.py) does. An array is a
flat list in row-major order. One with two free dimensions is a struct of that list, `data`, and its `shape`.
Units and frames follow the [conventions](conventions.md).

Messages marked *stamped* begin with `trial` (int64), `step` (int64) and `time` (double): the step that they
belong to. `trial` rises when a simulated world is replaced, and steps and time then restart.
"""


def streams_page() -> str:
    nodes = read_yaml(DATAFLOW)["nodes"]
    lines = [_INTRODUCTION, "| Stream | Message | Read by |", "|---|---|---|"]
    kinds: list[Any] = []
    for node in nodes:
        for name in node["outputs"]:
            title = "Pictures" if is_picture_stream(name) else ALL_STREAMS[name].kind.__name__
            kinds += [] if is_picture_stream(name) else [ALL_STREAMS[name].kind]
            readers = ", ".join(other["id"] for other in nodes if name in other["inputs"])
            lines.append(f"| `{node['id']}/{name}` | [{title}](#{title.lower()}) | {readers} |")
    lines += ["", "## Pictures", "", "Each is a flat array of its pixels, with this metadata.", ""]
    lines += ["| Key | Meaning |", "|---|---|", *(f"| `{key}` | {text} |" for key, text in METADATA.items())]
    for kind in dict.fromkeys(nested for top in kinds for nested in _messages_in(top)):
        lines += _section(kind)
    return "\n".join(lines)


def _messages_in(hint: Any) -> Iterator[Any]:
    if get_origin(hint) is tuple:
        yield from _messages_in(get_args(hint)[0])
    elif dataclasses.is_dataclass(hint):
        yield hint
        for field in get_type_hints(hint).values():
            yield from _messages_in(field)


def _described(kind: Any) -> tuple[str, dict[str, str]]:
    """A class's docstring, and that of each field which it declares itself."""
    (definition,) = ast.parse(inspect.getsource(kind)).body
    assert isinstance(definition, ast.ClassDef)
    texts = {}
    for field, following in pairwise([*definition.body, None]):
        if isinstance(field, ast.AnnAssign):
            text = ast.literal_eval(following.value) if isinstance(following, ast.Expr) else ""
            texts[ast.unparse(field.target)] = " ".join(text.split())
    return " ".join((ast.get_docstring(definition) or "").split()), texts


def _section(kind: Any) -> list[str]:
    (summary, texts), hints = _described(kind), get_type_hints(kind, include_extras=True)
    rows = [f"| `{name}` | {_type_name(hints[name])} | {text} |" for name, text in texts.items()]
    summary += " *Stamped.*" * (kind.__bases__ != (object,))
    return [
        "",
        f"## {kind.__name__}",
        "",
        summary.strip(),
        "",
        "| Field | Type | Meaning |",
        "|---|---|---|",
        *rows,
    ]


def _type_name(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return f"{arguments[1].dtype.__name__}[{', '.join(map(str, arguments[1].shape))}]"
    if origin is tuple:
        return f"list of {_type_name(arguments[0])}"
    if origin is Literal:
        return "string: " + ", ".join(f"`{choice}`" if choice else "empty" for choice in arguments)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return f"[{hint.__name__}](#{hint.__name__.lower()})"
    return str(codec.arrow_type(hint))


_CONFIGURATION = """\
# Configuration

This page is generated from the schemas by `python scripts/reference.py`. It lists every key of every file. Units
follow the [conventions](conventions.md), and a file's paths start from that file. An unknown key or a value out of range is
refused at the start, with the valid choices.

| Schema | Where it goes |
|---|---|
| [Settings](#settings) | Environment variables |
| [Rig](#rig) | The file of `--rig`. A section that is left out gives the simulated or built-in part |
| [Preset](#preset) | The file of `--policy`. It also takes [`extends`](your-policy.md#presets) |
| [RobotFile](#robotfile) | The YAML file beside [a robot's model](robots.md) |
| [Catalogue](#catalogue), [World](#world), [SceneTask](#scenetask) | `catalogue`, `world` and each of `tasks` in the file of `--scene` |"""  # noqa: E501
_SCALARS = {str: "text", int: "integer", float: "number", bool: "true or false", Path: "path"}
_BOUNDS = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}


def configuration_page() -> str:
    lines, roots = [_CONFIGURATION], (Settings, Rig, Preset, RobotFile, Catalogue, World, SceneTask)
    for model in dict.fromkeys(nested for root in roots for nested in _models_in(root)):
        summary, texts = _described(model)
        lines += ["", f"## {model.__name__}", *(["", summary] if summary else []), ""]
        lines += ["| Key | Type | Default | Meaning |", "|---|---|---|---|"]
        for name, field in model.model_fields.items():
            limits = (
                f"{sign} {getattr(m, key):g}"
                for m in field.metadata
                for key, sign in _BOUNDS.items()
                if hasattr(m, key)
            )
            key = f"CARRYON_{name.upper()}" if model is Settings else name
            kind = ", ".join([_key_type(field.annotation), *limits])
            lines.append(f"| `{key}` | {kind} | {_default(field)} | {texts[name]} |")
        if extra := _extra(model):
            lines.append(f"| Any other | {_key_type(extra)} | | |")
    return "\n".join(lines)


def _extra(model: Any) -> Any:
    """The type of the keys that the user names."""
    hint = model.__annotations__.get("__pydantic_extra__")
    return hint and get_args(hint)[1]


def _models_in(hint: Any) -> Iterator[Any]:
    inner = get_args(hint)
    if not inner and isinstance(hint, type) and issubclass(hint, BaseModel):
        yield hint
        inner = (*(field.annotation for field in hint.model_fields.values()), _extra(hint))
    for each in inner:
        yield from _models_in(each)


def _key_type(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _key_type(arguments[0])
    if origin in (Union, UnionType):
        return " or ".join(_key_type(each) for each in arguments if each is not NoneType)
    if origin is Literal:
        return ", ".join(f"`{choice}`" for choice in arguments)
    if origin is tuple:
        return f"list of {'' if arguments[-1] is ... else f'{len(arguments)} × '}{_key_type(arguments[0])}"  # noqa: RUF001
    if origin is dict:
        return f"mapping to {_key_type(arguments[1])}"
    if isinstance(hint, type) and issubclass(hint, BaseModel):
        return f"[{hint.__name__}](#{hint.__name__.lower()})"
    return _SCALARS.get(hint, "address" if hint.__name__ == "IPv4Address" else "any value")


def _default(field: Any) -> str:
    """A default that depends on the machine is left to the field's description."""
    if field.is_required():
        return "required"
    if (
        field.default_factory
        or isinstance(field.default, BaseModel | Path)
        or field.default in (None, "", (), {})
    ):
        return ""
    return f"`{field.default if isinstance(field.default, str) else json.dumps(field.default)}`"


PAGES = {DOCS / "streams.md": streams_page, DOCS / "configuration.md": configuration_page}

if __name__ == "__main__":
    for path, page in PAGES.items():
        path.write_text(page() + "\n", encoding="utf-8")
