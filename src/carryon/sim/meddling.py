"""What an operator can do to a simulated world while it runs."""

import mujoco
import numpy as np

from carryon.conventions import Floats
from carryon.messages.tasks import Reply
from carryon.messages.view import Meddle
from carryon.sim.layout import TABLE_X, TABLE_Y
from carryon.sim.physics import Simulation
from carryon.sim.shapes import Part
from carryon.sim.world import Disturbance, Obstacle, Trigger, World

_RADIUS, _HALF_HEIGHT = 0.035, 0.15
POST = Obstacle(
    name="dropped post",
    parts=(Part(shape="cylinder", size=(_RADIUS, _HALF_HEIGHT)),),
    position=(0, 0, -3),
    colour=(0.35, 0.3, 0.55),
)
"""It waits under the floor: a model, its cameras and its episode cannot gain a body while they run."""
_FROM_ARM, _FROM_THINGS, _BRAKING_S = 0.04, 0.04, 0.3
_SEARCH = 0.25
_KNOCK_DISTANCE = 0.1


def with_post(world: World) -> World:
    if any(obstacle.name == POST.name for obstacle in world.obstacles):
        return world
    return world.model_copy(update={"obstacles": (*world.obstacles, POST)})


class Meddler:
    def __init__(self) -> None:
        self._reply = Reply(number=-1, code="refused")

    def answer(self, order: Meddle, simulation: Simulation) -> Reply:
        """A repeated order gets the first reply, and does nothing."""
        if order.number > self._reply.number:
            refusal = _knock(order, simulation) if order.kind == "knock" else _move_post(order, simulation)
            self._reply = Reply(
                number=order.number, code="refused" if refusal else "accepted", reason=refusal
            )
        return self._reply


def _body(simulation: Simulation, name: str) -> int:
    """-1 if there is none."""
    return int(mujoco.mj_name2id(simulation.model, mujoco.mjtObj.mjOBJ_BODY, name))


def _knock(order: Meddle, simulation: Simulation) -> str:
    if (body := _body(simulation, f"object/{order.target}")) < 0:
        return f"There is no {order.target or 'target'} to knock away."
    state = simulation.state(0)
    held = state.grasping and np.linalg.norm(simulation.data.xpos[body] - state.T_base_tool[:3, 3]) < 0.08
    kind = "knock" if held else "displace"
    simulation.disturb(Disturbance(kind=kind, object=order.target, when=Trigger(), distance=_KNOCK_DISTANCE))
    return ""


def _move_post(order: Meddle, simulation: Simulation) -> str:
    if (post := _body(simulation, f"obstacle/{POST.name}")) < 0:
        return "This graph's world has no obstacle to drop in."
    place = (
        POST.position if order.kind == "clear" else _room_near(_wanted(order, simulation), simulation, post)
    )
    if place is None:
        return "There is no room for an obstacle there."
    simulation.data.mocap_pos[simulation.model.body_mocapid[post]] = place
    return ""


def _wanted(order: Meddle, simulation: Simulation) -> Floats:
    if order.position:
        return np.array(order.position)
    state = simulation.state(0)
    tool = state.T_base_tool[:2, 3]
    goal = _body(simulation, f"object/{order.destination if state.grasping else order.target}")
    spot: Floats = tool + np.array([0.15, 0]) if goal < 0 else (tool + simulation.data.xpos[goal, :2]) / 2
    return spot


def _room_near(wanted: Floats, simulation: Simulation, post: int) -> Floats | None:
    """The nearest spot on the table that touches nothing, and that a moving arm can still stop short of."""
    model, data = simulation.model, simulation.data
    solid = (model.geom_contype > 0) & ~np.isin(model.geom_bodyid, (0, post))
    # Each geom counts as the upright box round it.
    turns, boxes = data.geom_xmat[solid].reshape(-1, 3, 3), model.geom_aabb[solid]
    centres = data.geom_xpos[solid] + np.einsum("gij,gj->gi", turns, boxes[:, :3])
    halves = np.einsum("gij,gj->gi", np.abs(turns), boxes[:, 3:])
    of_arm = model.body_rootid[model.geom_bodyid[solid]] == model.body("base").id
    speed = np.linalg.norm(simulation.state(0).tool_velocity[:3])
    margins = np.where(of_arm, _FROM_ARM + _BRAKING_S * speed, _FROM_THINGS)

    steps = np.arange(-_SEARCH, _SEARCH + 0.01, 0.025)
    spots = np.array([(wanted[0] + x, wanted[1] + y, _HALF_HEIGHT) for x in steps for y in steps])
    apart = np.maximum(np.abs(spots[:, None] - centres) - halves - (_RADIUS, _RADIUS, _HALF_HEIGHT), 0)
    free = (np.linalg.norm(apart, axis=2) >= margins).all(1)
    low, high = np.array([TABLE_X, TABLE_Y]).T
    spots = spots[free & ((spots[:, :2] > low + _RADIUS) & (spots[:, :2] < high - _RADIUS)).all(1)]
    return spots[np.linalg.norm(spots[:, :2] - wanted, axis=1).argmin()] if len(spots) else None
