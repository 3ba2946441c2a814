"""A trace is all that one node received and sent, in order: an Arrow IPC stream with a row for each."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from carryon.config.settings import Settings

_SCHEMA = pa.schema(
    {
        "sent": pa.bool_(),
        "turn": pa.int64(),
        "stream": pa.string(),
        "metadata": pa.string(),
        "value": pa.binary(),
    }
)
_COMPRESSED = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)


class TracedMessage(NamedTuple):
    sent: bool
    turn: int
    """Inputs that the node took in at once share a turn."""
    stream: str
    metadata: Mapping[str, Any]
    value: pa.Array


class TraceWriter:
    def __init__(self, path: Path, settings: Settings) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Requests hold users' words. Without a buffer, a killed node leaves a whole trace.
        file = os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb", buffering=0)
        schema = _SCHEMA.with_metadata(
            {"settings": settings.model_dump_json(exclude={"trace", "run_folder"})}
        )
        self._writer = pa.ipc.new_stream(file, schema, options=_COMPRESSED)

    def add(self, message: TracedMessage) -> None:
        value = pa.BufferOutputStream()
        with pa.ipc.new_stream(value, pa.schema({"value": message.value.type})) as writer:
            writer.write_batch(pa.record_batch({"value": message.value}))
        row = message._asdict() | {"metadata": json.dumps(message.metadata, default=str)}
        self._writer.write_batch(
            pa.RecordBatch.from_pylist([row | {"value": value.getvalue().to_pybytes()}], _SCHEMA)
        )


def read_settings(path: Path) -> Settings:
    """Those under which the node ran."""
    with pa.OSFile(str(path)) as file:
        return Settings(**json.loads(pa.ipc.open_stream(file).schema.metadata[b"settings"]))


def read_trace(path: Path) -> Iterator[TracedMessage]:
    with pa.OSFile(str(path)) as file:
        for batch in pa.ipc.open_stream(file):
            (row,) = batch.to_pylist()
            value = pa.ipc.open_stream(row["value"]).read_next_batch()["value"]
            yield TracedMessage(**row | {"metadata": json.loads(row["metadata"]), "value": value})
