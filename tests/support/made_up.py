"""Messages for tests that need no simulator."""

import numpy as np

from carryon.conventions import PERIOD_S
from carryon.geometry import pointing_down
from carryon.messages import codec
from carryon.messages.perception import Sighting, Sightings
from carryon.messages.pictures import FrameAssembler, encode_frames
from carryon.messages.rig import Frames, State
from carryon.robot.model import HOME

CARROT, BOWL = (0.5, -0.2, 0.015), (0.5, 0.2, 0.025)


def state(step, tool=(0.42, 0, 0.42), grasping=False, speed=0.0, **more):
    fields = {"gripper_width": 0.03 if grasping else 0.08, "gripper_closed": grasping} | more
    return State(
        step=step,
        time=step * PERIOD_S,
        joints=HOME,
        joint_velocities=np.full(7, speed),
        T_base_tool=pointing_down(tool),
        grasping=grasping,
        **fields,
    )


def box(name, centre, half=(0.05, 0.015, 0.015), confidence=0.95):
    grid = np.stack(np.meshgrid(*[np.linspace(-1, 1, 7)] * 3), -1).reshape(-1, 3)
    return Sighting(name=name, confidence=confidence, points=grid * half + centre)


def sightings(step, carrot=CARROT, *more):
    found = [box("bowl", BOWL, (0.1, 0.1, 0.025)), *more]
    if carrot is not None:
        found.append(box("carrot", carrot))
    return Sightings(step=step, time=step * PERIOD_S, objects=tuple(found))


def delivered(message):
    """As another node gets it from the graph."""
    if not isinstance(message, Frames):
        return codec.decode(type(message), codec.encode(message))
    outputs = list(encode_frames(message))
    assembler = FrameAssembler({name for name, _, _ in outputs})
    return [assembler.add(*output) for output in outputs][-1]
