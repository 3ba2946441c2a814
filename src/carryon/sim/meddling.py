"""What an operator can do to a simulated world while it runs."""

import mujoco
import numpy as np

from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.messages.tasks import Reply
from carryon.messages.view import Meddle
from carryon.sim.assembly import ARM_ROOT
from carryon.sim.layout import TABLE_X, TABLE_Y, Circle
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
_SEARCH, _GRID = 0.25, 0.025
"""How far from a chosen spot the post may stand, and the spacing of the spots tried."""
_WORKING_ROOM = 0.21
"""From the post's axis to the arm at work: half the hand, the post's radius and the shield's margin."""
_LOW_PART = np.linspace(0.5, 1, 6)
"""Points on the way from the base to an object, as shares of it, where the arm may be as low as the post."""
_KNOCK_DISTANCE = 0.1


def with_post(world: World) -> World:
    if any(obstacle.name == POST.name for obstacle in world.obstacles):
        return world
    return world.model_copy(update={"obstacles": (*world.obstacles, POST)})


class Meddler:
    def __init__(self) -> None:
        self._reply = Reply(number=-1, code="refused")

    def answer(self, order: Meddle, simulation: Simulation) -> Reply:
        """The reply says what was done. A repeated order gets the first reply, and does nothing."""
        if order.number > self._reply.number:
            try:
                done = _ACTS[order.kind](order, simulation)
                self._reply = Reply(number=order.number, code="accepted", reason=done)
            except CarryOnError as error:
                self._reply = Reply(number=order.number, code="refused", reason=str(error))
        return self._reply


def _body(simulation: Simulation, name: str) -> int:
    """-1 if there is none."""
    return int(mujoco.mj_name2id(simulation.model, mujoco.mjtObj.mjOBJ_BODY, name))


def _post(simulation: Simulation) -> int:
    if (post := _body(simulation, f"obstacle/{POST.name}")) < 0:
        raise CarryOnError("This graph's world has no obstacle to drop in.")
    return post


def _post_position(simulation: Simulation) -> Floats:
    """A view of the simulator's own array."""
    position: Floats = simulation.data.mocap_pos[simulation.model.body_mocapid[_post(simulation)]]
    return position


def _knock(order: Meddle, simulation: Simulation) -> str:
    if (body := _body(simulation, f"object/{order.target}")) < 0:
        raise CarryOnError(f"There is no {order.target or 'target'} to knock away.")
    state = simulation.state(0)
    held = state.grasping and np.linalg.norm(simulation.data.xpos[body] - state.T_base_tool[:3, 3]) < 0.08
    knock = Disturbance(
        kind="knock" if held else "displace", object=order.target, when=Trigger(), distance=_KNOCK_DISTANCE
    )
    simulation.disturb(knock, _out_of_reach(simulation))
    return f"Knocks the {order.target} {'out of the gripper' if held else 'aside'}."


def _out_of_reach(simulation: Simulation) -> tuple[Circle, ...]:
    """Round the post, and behind it as seen from the base."""
    if _body(simulation, f"obstacle/{POST.name}") < 0 or (post := _post_position(simulation))[2] < 0:
        return ()
    return tuple((post[0] / share, post[1] / share, _WORKING_ROOM) for share in _LOW_PART)


def _clear(order: Meddle, simulation: Simulation) -> str:
    if (position := _post_position(simulation))[2] < 0:
        raise CarryOnError("No obstacle has been dropped.")
    position[:] = POST.position
    return "Removes the obstacle."


def _drop(order: Meddle, simulation: Simulation) -> str:
    spots = _free_spots(simulation)
    if order.position:
        wanted = np.array(order.position)
        spots = spots[np.linalg.norm(spots - wanted, axis=1) <= _SEARCH]
    else:
        wanted, needed = _on_the_way(order, simulation)
        arm = (needed[:, None] * _LOW_PART[:, None]).reshape(-1, 2)
        spots = spots[(np.linalg.norm(spots[:, None] - arm, axis=2) >= _WORKING_ROOM).all(1)]
    if not len(spots):
        raise CarryOnError("There is no room for an obstacle there.")
    x, y = spots[np.linalg.norm(spots - wanted, axis=1).argmin()]
    _post_position(simulation)[:] = x, y, _HALF_HEIGHT
    return f"Drops an obstacle at x {x:.2f} m, y {y:.2f} m."


def _on_the_way(order: Meddle, simulation: Simulation) -> tuple[Floats, Floats]:
    """The middle of the load's way, and the places to keep in reach: without a task, every object's."""
    model, places = simulation.model, simulation.data.xpos[:, :2]
    ends = [_body(simulation, f"object/{name}") for name in (order.target, order.destination)]
    if min(ends) >= 0:
        return places[ends].mean(0), places[ends]
    objects = [body for body in range(model.nbody) if model.body(body).name.startswith("object/")]
    return simulation.state(0).T_base_tool[:2, 3] + (0.15, 0), places[objects]


def _free_spots(simulation: Simulation) -> Floats:
    """Each x and y where the post touches nothing, and a moving arm can still stop short of it."""
    model, data = simulation.model, simulation.data
    solid = (model.geom_contype > 0) & ~np.isin(model.geom_bodyid, (0, _post(simulation)))
    # Each geom counts as the upright box round it.
    turns, boxes = data.geom_xmat[solid].reshape(-1, 3, 3), model.geom_aabb[solid]
    centres = data.geom_xpos[solid] + np.einsum("gij,gj->gi", turns, boxes[:, :3])
    halves = np.einsum("gij,gj->gi", np.abs(turns), boxes[:, 3:])
    of_arm = model.body_rootid[model.geom_bodyid[solid]] == ARM_ROOT
    speed = np.linalg.norm(simulation.state(0).tool_velocity[:3])
    margins = np.where(of_arm, _FROM_ARM + _BRAKING_S * speed, _FROM_THINGS)

    xs, ys = (np.arange(low + 2 * _GRID, high - _RADIUS, _GRID) for low, high in (TABLE_X, TABLE_Y))
    spots = np.stack(np.meshgrid(xs, ys, [_HALF_HEIGHT]), -1).reshape(-1, 3)
    reach = halves + np.array([_RADIUS, _RADIUS, _HALF_HEIGHT])
    apart = np.maximum(np.abs(spots[:, None] - centres) - reach, 0)
    free: Floats = spots[(np.linalg.norm(apart, axis=2) >= margins).all(1), :2]
    return free


_ACTS = {"obstacle": _drop, "clear": _clear, "knock": _knock}
