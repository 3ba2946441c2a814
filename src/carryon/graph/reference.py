"""Writes docs/streams.md from the dataflow and the messages: `python -m carryon.graph.reference`."""

import ast
import dataclasses
import inspect
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from carryon.config.settings import DATAFLOW
from carryon.config.yaml_files import read_yaml
from carryon.graph import simulation_streams, streams, view_streams
from carryon.graph.streams import FRAMES, Stream
from carryon.messages import codec
from carryon.messages.pictures import METADATA, is_picture_stream

ALL_STREAMS: dict[str, Stream[Any]] = {
    stream.name: stream
    for module in (streams, view_streams, simulation_streams)
    for stream in vars(module).values()
    if isinstance(stream, Stream) and stream is not FRAMES
}

_INTRODUCTION = """\
# Streams

This page is generated from the dataclasses by `python -m carryon.graph.reference > docs/streams.md`.

A message is an Arrow struct array of one row, so any dora node reads it with
`event["value"].to_pylist()[0]`, as [`examples/plain_node.py`](../examples/plain_node.py) does. An array is a
flat list in row-major order. One with two free dimensions is a struct of that list, `data`, and its `shape`.
Units and frames follow the [conventions](conventions.md).

Messages marked *stamped* begin with `trial` (int64), `step` (int64) and `time` (double): the step that they
belong to. `trial` rises when a simulated world is replaced, and steps and time then restart.
"""


def reference() -> str:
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


def _section(kind: Any) -> list[str]:
    (definition,) = ast.parse(inspect.getsource(kind)).body
    assert isinstance(definition, ast.ClassDef)
    hints, rows = get_type_hints(kind, include_extras=True), []
    for field, following in pairwise([*definition.body, None]):
        if isinstance(field, ast.AnnAssign):
            name = ast.unparse(field.target)
            text = ast.literal_eval(following.value) if isinstance(following, ast.Expr) else ""
            rows.append(f"| `{name}` | {_type_name(hints[name])} | {' '.join(text.split())} |")
    summary = " ".join((ast.get_docstring(definition) or "").split()) + " *Stamped.*" * bool(definition.bases)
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


if __name__ == "__main__":
    print(reference())
