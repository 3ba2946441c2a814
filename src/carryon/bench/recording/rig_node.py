"""Stands in for every node that the recorder listens to, and plays one task by the wall clock."""

import json
import pickle
import sys
import time
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from carryon.episodes.format import HORIZON
from carryon.graph import streams
from carryon.graph.ports import Ports, run_node
from carryon.graph.simulation_streams import TRUTH
from carryon.messages.control import Directive, Proposal, Release, Verdict
from carryon.messages.planning import Request
from carryon.messages.tasks import Event, Status, Supervision

TASK_ID = "recording"
RATE_HZ = 20


def play(moments_file: Path, steps: int, folder: Path) -> None:
    """Leaves `started`, the monotonic time of step 0, and at the end `result.json`."""
    moments, ports = pickle.loads(moments_file.read_bytes()), Ports(streams.RESULT)
    request = Request(task_id=TASK_ID, text="record", mode="instruction")
    began = Event(step=0, time=0.0, source="executive", text="Begins.")
    status, started, sending = (
        Status(request=request, state="executing", events=(began,)),
        time.monotonic(),
        [],
    )
    (folder / "starting").write_text(repr(started))
    (folder / "starting").rename(folder / "started")
    for step in range(steps):
        time.sleep(max(started + step / RATE_HZ - time.monotonic(), 0))
        truth, state, frames = moments[step % len(moments)]
        state, before = replace(state, step=step, time=step / RATE_HZ), time.monotonic()
        stamp, gripper = state.stamp, np.zeros(HORIZON)
        poses, joints = np.tile(state.T_base_tool, (HORIZON, 1, 1)), np.tile(state.joints, (HORIZON, 1))
        ports.send(TRUTH, replace(truth, **stamp))
        ports.send(streams.STATE, state)
        ports.send(streams.FRAMES, replace(frames, **stamp))
        ports.send(
            streams.DIRECTIVE, Directive(**stamp, task_id=TASK_ID, owner="policy", instruction="record")
        )
        ports.send(streams.SUPERVISION, Supervision(**stamp))
        ports.send(streams.PROPOSAL, Proposal(**stamp, poses=poses, gripper=gripper))
        ports.send(streams.RELEASE, Release(**stamp, joints=joints, gripper=gripper, action="pass"))
        ports.send(streams.VERDICT, Verdict(**stamp, status="running"))
        if step % 10 == 0:
            ports.send(streams.STATUS, replace(status, **stamp))
        sending.append(time.monotonic() - before)
    ports.send(streams.STATUS, replace(status, **stamp, state="succeeded", code="done"))
    [(_, result)] = ports.receive()
    (folder / "ending").write_text(json.dumps({"status": asdict(result), "sending_s": sending}))
    (folder / "ending").rename(folder / "result.json")
    ports.receive()


if __name__ == "__main__":
    run_node("rig", lambda settings: play(Path(sys.argv[1]), int(sys.argv[2]), settings.run_folder or Path()))
