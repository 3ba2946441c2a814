"""Processor time a step of `carryon eval`, against Meta-World's own loop. Prints rows as JSON.

The same policy does `reach` in all three, and gets the same two pictures at every step. The first episode
is left out, as it loads libraries.
"""

import contextlib
import json
import os
import subprocess
from typing import Any

import numpy as np
import psutil
import typer

from carryon.config.settings import load_settings
from carryon.evaluation.plan import EvalPlan
from carryon.evaluation.workers import Worker
from carryon.evaluation.worlds import OUTSIDE, QUIET, WorldChoice, installed

_OWN_LOOP = """
import json, sys, time, mujoco, numpy as np
from metaworld.env_dict import ALL_V3_ENVIRONMENTS_GOAL_OBSERVABLE as TASKS
played = []
for seed in json.loads(sys.argv[1]):
    started, env = time.process_time(), TASKS["reach-v3-goal-observable"](seed=seed, render_mode="rgb_array")
    state, steps, done = env.reset()[0], 0, False
    while not done and steps < 500:
        for camera in ("corner2", "gripperPOV"):
            env.mujoco_renderer.camera_id = env.model.camera(camera).id
            assert env.render().shape == (480, 480, 3)
        state, *_, info = env.step(np.append(10 * (state[-3:] - state[:3]), 0))
        steps, done = steps + 1, info["success"]
    env.close()
    played.append((time.process_time() - started, steps))
print(json.dumps(played))
"""


class Reach:
    def reset(self, instruction: str) -> None:
        """It has no memory."""

    def infer(self, observation: dict[str, Any]) -> Any:
        state = observation["state"]
        return np.append(10 * (state[-3:] - state[:3]), 0)


def _processor_s() -> float:
    return sum(sum(p.cpu_times()[:2]) for p in (psutil.Process(), *psutil.Process().children(recursive=True)))


def main(seed: int = 0, episodes: int = 1) -> None:
    policies, harnesses = (f"{__file__}:Reach",), ("bare", "shield")
    plan = EvalPlan(
        WorldChoice("metaworld"), load_settings(), policies, harnesses, (), ("reach",), seed, episodes + 1
    ).completed()
    command = [installed(OUTSIDE["metaworld"]), "-c", _OWN_LOOP, json.dumps(list(plan.seeds))]
    played = {"own loop": json.loads(subprocess.check_output(command, env=QUIET | os.environ))}
    with contextlib.closing(Worker(plan)) as worker:
        for case in plan.cases():
            before, (_, sample) = _processor_s(), worker.play(case, None)
            played.setdefault(case.harness, []).append((_processor_s() - before, sample["steps"]))
    totals = {name: np.sum(runs[1:], axis=0).tolist() for name, runs in played.items()}
    step_s = {name: seconds / steps for name, (seconds, steps) in totals.items()}
    rows = [
        {"variant": name, "n": episodes, "steps": round(totals[name][1]), "step_ms": 1e3 * seconds}
        | {"times_own_loop": seconds / step_s["own loop"]}
        for name, seconds in step_s.items()
    ]
    print(json.dumps({"rows": rows}))


if __name__ == "__main__":
    typer.run(main)
