"""A drawer's front, seen from above by one camera, and a hand that moves it."""

from dataclasses import replace

import numpy as np
import pytest
from support import made_up

from carryon.geometry import back_project, looking, pointing_down
from carryon.messages.control import Directive, Proposal, Release
from carryon.messages.perception import Sighting, Sightings
from carryon.messages.rig import Frame, Frames
from carryon.nodes.judge.geometric import GeometricJudge
from carryon.tasks.instructions import read_steps
from carryon.tasks.kinds import shipped_kinds

CAMERA = Frame(
    intrinsics=np.array([[200.0, 0, 64], [0, 200, 64], [0, 0, 1]]),
    T_base_camera=looking((0.55, 0, 1.1), (0, 0, -1), (1, 0, 0)),
)
PIXELS = np.indices((128, 128)).reshape(2, -1)
TOPS = back_project(replace(CAMERA, depth=np.ones((128, 128))), *PIXELS)


def judged(text, way, asks=0.0, action="pass", turn=0.0):
    """`way` has the x of the drawer's front and of the tool, at the start and at the end."""
    judge, statuses = GeometricJudge(), []
    directive = Directive(owner="policy", steps=read_steps(text, ("drawer",), shipped_kinds()))
    for step in range(130):
        share = min(step / 30, 1)
        front, tool = np.add(way[0], share * np.subtract(way[1], way[0]))
        drawer = (TOPS[:, 0] > front) & (TOPS[:, 0] < 0.8) & (np.abs(TOPS[:, 1]) < 0.1)
        state = made_up.state(step, grasping=bool(turn))
        state = replace(state, T_base_tool=pointing_down((tool, 0, 0.1), share * turn))
        depth = np.where(drawer, 1.0, 1.1).reshape(128, 128)
        frames = Frames(cameras={"external": replace(CAMERA, depth=depth)})
        seen = Sightings(
            **state.stamp, objects=(Sighting(name="drawer", confidence=1, points=TOPS[drawer][::7]),)
        )
        proposal = Proposal(poses=pointing_down((tool + asks, 0, 0.1))[None])
        statuses.append(judge.step(state, directive, seen, Release(action=action), frames, proposal).status)
    assert "success" not in statuses[:30]
    return statuses[-1]


@pytest.mark.parametrize(
    ("text", "way", "more", "status"),
    [
        ("open the drawer", [(0.6, 0.6), (0.42, 0.42)], {}, "success"),
        ("open the drawer", [(0.6, 0.6), (0.5, 0.5)], {}, "failed"),
        ("open the drawer", [(0.6, 0.6), (0.5, 0.5)], {"asks": -0.01}, "success"),
        ("open the drawer", [(0.6, 0.6), (0.6, 0.42)], {}, "failed"),
        ("close the drawer", [(0.45, 0.45), (0.6, 0.6)], {"asks": 0.01}, "success"),
        ("close the drawer", [(0.45, 0.45), (0.55, 0.55)], {}, "failed"),
        ("close the drawer", [(0.45, 0.45), (0.55, 0.55)], {"asks": 0.01, "action": "wait"}, "running"),
        ("press the drawer", [(0.6, 0.6), (0.63, 0.63)], {"asks": 0.01}, "success"),
        ("press the drawer", [(0.6, 0.55), (0.6, 0.6)], {"asks": 0.01}, "failed"),
        ("turn the drawer", [(0.6, 0.6), (0.6, 0.6)], {"turn": 0.9}, "success"),
        ("turn the drawer", [(0.6, 0.6), (0.6, 0.6)], {"turn": 0.3}, "failed"),
    ],
)
def test_a_part_is_judged_by_how_far_it_has_come(text, way, more, status):
    assert judged(text, way, **more) == status


@pytest.mark.parametrize(
    ("text", "way", "asks"),
    [("open the drawer", (0.42, 0.6), 0.01), ("close the drawer", (0.6, 0.42), -0.01)],
)
def test_the_wrong_way_is_no_success(text, way, asks):
    assert judged(text, [(x, x) for x in way], asks) == "failed"
