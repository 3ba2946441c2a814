"""Feeds a node the inputs in its trace, without dora, and compares what it sends with what it sent then.

    python -m carryon.evaluation.node_replay TRACES/shield.trace

A lock-step graph is deterministic, so any difference comes from a change in the node's code or settings.
"""

import contextlib
import dataclasses
from collections.abc import Iterator, Mapping
from importlib import import_module
from itertools import groupby, zip_longest
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pyarrow as pa
import typer

from carryon.graph import ports, simulation_streams, streams, view_streams
from carryon.graph.streams import FRAMES, Stream
from carryon.graph.trace import TracedMessage, read_settings, read_trace
from carryon.messages import codec
from carryon.messages.pictures import is_picture_stream

ALL_STREAMS: dict[str, Stream[Any]] = {
    stream.name: stream
    for module in (streams, view_streams, simulation_streams)
    for stream in vars(module).values()
    if isinstance(stream, Stream) and stream is not FRAMES
}
NODES = ("camera", "segmenter", "vla", "shield", "franka", "executive", "judge", "recovery")
"""The others' answers depend on what is stored, or on a client."""
_WALL_TIME = ("answer_s", "latency")


class _RecordedNode:
    """Stands in for dora's `Node`."""

    def __init__(self, trace: Path) -> None:
        self._trace = trace
        self._waiting: Iterator[TracedMessage] = iter(())
        self._turns = groupby((each for each in read_trace(trace) if not each.sent), lambda each: each.turn)
        self.sent: dict[str, list[Any]] = {}

    def node_config(self) -> dict[str, Any]:
        return {"inputs": {each.stream: {} for each in read_trace(self._trace) if not each.sent}}

    def next(self, timeout: float | None = None) -> dict[str, Any] | None:
        _, self._waiting = next(self._turns, (0, iter(())))
        return self.try_recv()

    def try_recv(self) -> dict[str, Any] | None:
        if not (each := next(self._waiting, None)):
            return None
        # A message may have gained or lost fields since the trace was made.
        value = (
            each.value if is_picture_stream(each.stream) else codec.encode(_decoded(each.stream, each.value))
        )
        return {"type": "INPUT", "id": each.stream, "value": value, "metadata": each.metadata}

    def send_output(self, stream: str, value: pa.Array, metadata: Mapping[str, Any]) -> None:
        self.sent.setdefault(stream, []).append(_decoded(stream, value))


def replay(trace: Path, **changed_settings: Any) -> tuple[int, list[str]]:
    """How many messages were compared, and the first difference on each stream that has one."""
    if trace.stem not in NODES:
        raise typer.BadParameter(f"{trace.name} is not the trace of one of: {', '.join(NODES)}.")
    settings = read_settings(trace).model_copy(update=changed_settings)
    node, recorded = _RecordedNode(trace), dict[str, list[Any]]()
    with (
        patch.object(ports, "Node", lambda: node),
        patch.object(ports, "configure_transport"),
        patch("os.nice"),
        contextlib.suppress(ports.GraphStoppedError),
    ):
        import_module(f"carryon.nodes.{trace.stem}.main").main(settings)
    for each in read_trace(trace):
        if each.sent:
            recorded.setdefault(each.stream, []).append(_decoded(each.stream, each.value))
    found: list[str] = []
    for stream in sorted(recorded.keys() | node.sent.keys()):
        pairs = enumerate(zip_longest(recorded.get(stream, ()), node.sent.get(stream, ())))
        differences = (text for i, pair in pairs for text in _differences(f"{stream}[{i}]", *pair))
        found += filter(None, [next(differences, None)])
    return sum(map(len, recorded.values())), found


def _decoded(stream: str, value: pa.Array) -> Any:
    if is_picture_stream(stream):
        return value.to_numpy().copy()
    return codec.decode(ALL_STREAMS[stream].kind, value, exact=False)


def _differences(where: str, then: Any, now: Any) -> Iterator[str]:
    if then is None or now is None:
        yield f"{where} is {'new' if then is None else 'no longer sent'}"
    elif dataclasses.is_dataclass(then):
        for field in dataclasses.fields(then):
            if field.name not in _WALL_TIME:
                yield from _differences(
                    f"{where}.{field.name}", getattr(then, field.name), getattr(now, field.name)
                )
    elif isinstance(then, tuple):
        for i, pair in enumerate(zip_longest(then, now)):
            yield from _differences(f"{where}[{i}]", *pair)
    elif isinstance(then, np.ndarray):
        if (then.size or now.size) and not np.array_equal(then, now, equal_nan=True):
            gap = (
                f"by up to {np.abs(then - now.astype(float)).max():.3g}"
                if then.shape == now.shape
                else "in shape"
            )
            yield f"{where} differs {gap}"
    elif then != now:
        yield f"{where} was {then!r}, and is {now!r}"


def main(trace: Path) -> None:
    compared, differences = replay(trace)
    print(*differences, f"{compared} messages compared; {len(differences)} streams differ.", sep="\n")
    raise typer.Exit(bool(differences))


if __name__ == "__main__":
    typer.run(main)
