"""The real recorder node, with its real queues, in a dora graph that a stand-in rig feeds."""

import contextlib
import shlex
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil
import yaml

from carryon.bench.recording import rig_node
from carryon.config.settings import DATAFLOW, Settings
from carryon.config.yaml_files import read_yaml
from carryon.episodes.format import episode_path
from carryon.errors import CarryOnError
from carryon.graph.processes import dora, run_folder, stop

_PATIENCE_S = 120.0


class RecordingRun(NamedTuple):
    folder: Path
    episode: Path
    recorder: psutil.Process
    started: float
    """The monotonic time of step 0."""


@contextlib.contextmanager
def recording(home: Path, moments_file: Path, steps: int) -> Iterator[RecordingRun]:
    """The episode goes under `home`, since a temporary folder may be held in memory, and is then deleted."""
    dataflow = read_yaml(DATAFLOW)
    camera, recorder = ({node["id"]: node for node in dataflow["nodes"]}[id] for id in ("camera", "recorder"))
    for name, port in recorder["inputs"].items():
        port["source"] = f"rig/{name}"
    rig = camera | {
        "id": "rig",
        "path": rig_node.__file__,
        "args": shlex.join([str(moments_file), str(steps)]),
        "inputs": {"result": "recorder/result"},
        "outputs": list(recorder["inputs"]),
    }
    with tempfile.TemporaryDirectory(prefix="recording-", dir=home) as name, run_folder() as folder:
        (folder / DATAFLOW.name).write_text(yaml.safe_dump(dataflow | {"nodes": [rig, recorder]}))
        settings = Settings(
            home=folder, episodes=Path(name), run_folder=folder, clock="realtime", arm="mujoco"
        )
        process = dora(["run", DATAFLOW.name], folder, settings.as_environment())
        try:
            started = float(wait_for(folder / "started"))
            node = psutil.Process(int(wait_for(folder / "recorder.pid")))
            yield RecordingRun(folder, episode_path(Path(name), rig_node.TASK_ID), node, started)
        finally:
            stop(process, {})


def wait_for(file: Path) -> str:
    deadline = time.monotonic() + _PATIENCE_S
    while not file.exists():
        if crash := next(file.parent.glob("*.crash"), None):
            raise CarryOnError(crash.read_text())
        if time.monotonic() > deadline:
            raise CarryOnError(f"The recording stalled: {file.with_name('dora.log').read_text()[-500:]}")
        time.sleep(0.01)
    return file.read_text()
