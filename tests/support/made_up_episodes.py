"""Episodes as a real rig leaves them, through the recorder's own code: no truth, and two sizes of picture."""

from dataclasses import replace

import numpy as np
from support import made_up

from carryon.conventions import PERIOD_S
from carryon.episodes.format import episode_path
from carryon.geometry import pointing_down
from carryon.graph import streams
from carryon.graph.join import Step
from carryon.messages.control import Directive, Proposal, Release, Verdict
from carryon.messages.planning import Request, Subtask
from carryon.messages.rig import Frame, Frames
from carryon.messages.tasks import Event, Status, Supervision
from carryon.nodes.recorder.main import record
from carryon.nodes.recorder.recorder import Recorder
from carryon.robot.kinematics import fr3_chain, link_poses
from carryon.robot.model import HOME

SIZES = {"external": (96, 54), "wrist": (64, 48)}
ACTIONS = {"s": "steer", "w": "wait", ".": "idle", "i": "idle"}
OWNERS = {"r": "recovery", "l": "recovery", ".": "nobody"}


def set_point(step, ahead=0):
    """What the shield releases at `step` for `ahead` steps later. No two are alike."""
    return HOME + np.eye(7)[0] * 0.001 * step + np.eye(7)[1] * 0.01 * ahead


def colour(step):
    return 7 * step % 200 + 20, 100, 200


def steps(script, task_id="task", target="carrot", first=0, sizes=SIZES):
    """A letter a step. p: the policy passes, s: is steered, w: must wait, i: is idle; r: recovery regrasps,
    l: looks; .: nobody holds the arm; ?: the shield is late; f: the pictures are; x: the step is lost;
    h: a hung camera repeats its pictures; v: as p, and the judge sees success;
    |: as ., and the next subtask begins."""
    frames, subtask = None, 1
    for step, letter in enumerate(script, first):
        subtask, letter = subtask + (letter == "|"), letter.replace("|", ".")
        state = replace(made_up.state(step), joints=set_point(step - 1))
        state = replace(state, T_base_tool=link_poses(fr3_chain(), state.joints)[-1])
        stamp, moves = state.stamp, letter not in ".wi"
        if letter == "h":
            frames = replace(frames, **stamp)
        elif letter != "f":
            frames = Frames(**stamp, cameras={camera: _frame(step, *size) for camera, size in sizes.items()})
        release = Release(
            **stamp,
            action=ACTIONS.get(letter, "pass"),
            joints=np.array([set_point(step, ahead) for ahead in range(4 * moves)]).reshape(-1, 7),
            gripper=np.full(4 * moves, 0.8 if step - first >= 5 else 0.2),
        )
        others = {
            streams.FRAMES: frames,
            streams.DIRECTIVE: Directive(
                **stamp,
                task_id=task_id,
                subtask=subtask,
                owner=OWNERS.get(letter, "policy"),
                skill={"r": "regrasp", "l": "look"}.get(letter, ""),
                instruction=f"put the {target} in the bowl",
                target=target,
                destination="bowl",
            ),
            streams.SUPERVISION: Supervision(**stamp),
            streams.PROPOSAL: Proposal(
                **stamp, poses=pointing_down((0.6, 0.3, 0.1))[None], gripper=np.zeros(1)
            ),
            streams.RELEASE: None if letter == "?" else release,
            streams.VERDICT: Verdict(**stamp, status="success" if letter == "v" else "running"),
        }
        if letter != "x":
            yield Step(state, others)


def _frame(step, width, height):
    return Frame(
        rgb=np.full((height, width, 3), colour(step), np.uint8),
        depth=np.full((height, width), 0.7, np.float32),
        intrinsics=np.array([[60, 0, width / 2], [0, 60, height / 2], [0, 0, 1.0]]),
        T_base_camera=pointing_down((0.45, 0, 1.2)),
        captured=step * PERIOD_S - 0.08,
    )


def episode(
    folder, script="p" * 20, task_id="task", target="carrot", first=0, sizes=SIZES, saved=None, **ending
):
    """`ending` are fields of the last status. With `code=""` the recording breaks off."""
    recorder = Recorder(folder, {}, saved or (lambda status: None))
    last, instruction = first + len(script) - 1, f"put the {target} in the bowl"
    status = Status(
        request=Request(task_id=task_id, text=f"Serve the {target}"),
        subtasks=(Subtask(id="1", instruction=instruction, target=target, destination="bowl"),),
        events=(Event(step=first, time=first * PERIOD_S, source="vla", text=f"Begins: {instruction}."),),
        step=last,
    )
    recorder.hear(replace(status, **{"state": "succeeded", "code": "done"} | ending))
    for step in steps(script, task_id, target, first, sizes):
        record(recorder, step, simulated=False)
    recorder.reach(0, last)
    recorder.commit()
    return episode_path(folder, task_id)
