"""The built-in policy in process, and behind vla-eval's real server with and without a delay."""

import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import yaml

from carryon.bench.served.adapter import PRESET
from carryon.conventions import PERIOD_S
from carryon.episodes.reader import Episode
from carryon.errors import CarryOnError
from carryon.evaluation.closed_loop import Trial, Variant, run_trials
from carryon.evaluation.suite import Options, Row, Sample, grouped, means, rates
from carryon.sim.scenarios import nominal_world

DELAY_S = 0.2
DEFAULT_EPISODES = 15

VARIANTS = {
    "in-process": None,
    "served": (0.0, "lockstep"),
    "delayed": (DELAY_S, "lockstep"),
    "delayed-realtime": (DELAY_S, "realtime"),
}
"""The added delay, and the clock."""


def run(options: Options) -> list[Row]:
    with contextlib.ExitStack() as stack:
        variants = {name: _set_up(name, stack) for name in options.chosen(VARIANTS)}
        seeds = options.seeds(DEFAULT_EPISODES)
        samples = run_trials(
            "served", options, variants, ["nominal"], seeds, lambda _, s: Trial(*nominal_world(s)), _measure
        )
    return [
        row
        | {"failures": sum(not sample["success"] for sample in group)}
        | rates(group, "success", "violation")
        | means(group, "duration_s", "recoveries", "latency_s", "stalled", "acceleration")
        for row, group in grouped(samples)
    ]


@contextlib.contextmanager
def builtin_server(delay_s: float = 0.0) -> Iterator[str]:
    """Gives its address."""
    if not find_spec("vla_eval"):
        raise CarryOnError("This needs vla-eval's server: pip install vla-eval")
    command = [sys.executable, "-m", "carryon.bench.served.server", "--port=0", f"--delay-s={delay_s}"]
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stdout is not None
            if not (url := server.stdout.readline().strip()):
                raise CarryOnError("vla-eval's server did not start.")
            yield url
        finally:
            server.terminate()


def _set_up(name: str, stack: contextlib.ExitStack) -> Variant:
    if (served := VARIANTS[name]) is None:
        return Variant(shield="full", recovery=True, settings={"rig": None, "policy": None})
    delay_s, clock = served
    policy: dict[str, object] = {"backend": str(PRESET)}
    if clock == "lockstep" and delay_s:
        # This clock waits for a sleeping server, so the delay is put on the clock itself. As in real
        # time, an answer that takes a little over the delay misses one more step.
        policy["latency_s"], delay_s = delay_s + PERIOD_S, 0.0
    policy["url"] = stack.enter_context(builtin_server(delay_s))
    rig = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="carryon-served-"))) / "rig.yml"
    rig.write_text(yaml.safe_dump({"policy": policy}), encoding="utf-8")
    return Variant(shield="full", recovery=True, settings={"rig": rig, "policy": None, "clock": clock})


def _measure(episode: Episode) -> Sample:
    """Over the policy's steps, from the first answer of each epoch on."""
    proposed, epochs = np.isfinite(episode["proposed/poses"][:, 0, 0, 0]), episode["epoch"]
    owned = episode["owner"] == "policy"
    if not (moving := owned & proposed).any():
        return {"latency_s": 0.0, "stalled": 1.0, "acceleration": 0.0}
    begun = np.maximum.accumulate(np.where(moving, epochs, -1)) == epochs
    positions, times = episode["state/T_base_tool"][:, :3, 3], episode["time"]
    velocities = np.diff(positions, axis=0) / np.diff(times)[:, None]
    accelerations = np.linalg.norm(np.diff(velocities, axis=0), axis=1) / ((times[2:] - times[:-2]) / 2)
    return {
        "latency_s": float(episode["proposed/latency"][moving].mean()),
        "stalled": float(np.mean(~proposed[owned & begun])),
        "acceleration": float(np.sqrt(np.mean(accelerations[(owned & begun)[1:-1]] ** 2))),
    }
