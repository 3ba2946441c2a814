"""Any arm through the whole graph: a blind script carries a thing past an obstacle, and it is knocked away.

A variant is a robot: a name below, a robot's file, or `ARM+GRIPPER` from robosuite. With `:bare` after it,
it runs without the shield and recovery.
"""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from carryon.bench.arms.robosuite_models import compose, find_assets
from carryon.config.rig import rig_for
from carryon.episodes.reader import Episode
from carryon.episodes.truth import read_truth
from carryon.evaluation.closed_loop import Trial, Variant, run_trials
from carryon.evaluation.suite import Options, Row, Sample, grouped, means, rates
from carryon.graph.launcher import Swap
from carryon.robot.description import SHIPPED, Robot, load_robot
from carryon.sim.layout import Placement
from carryon.sim.objects import GRASPABLE, KINDS, resting_height
from carryon.sim.scoring import touching, world_of
from carryon.sim.shapes import Part
from carryon.sim.world import Disturbance, Obstacle, Trigger, World

ARMS = {
    "panda": "panda+robotiq_gripper_85",
    "ur5e": "ur5e+robotiq_gripper_85",
    "xarm7": "xarm7+xarm7_gripper",
}
DEFAULT_EPISODES = 5
_CARRY_HEIGHT = 0.18
_BARE = ":bare"
SCRIPT = Path(__file__).with_name("vla_node.py")
_TARGETS = [name for name in GRASPABLE if name != "lid"]


def run(options: Options) -> list[Row]:
    own = rig_for(options.settings).robot
    arms = ["fr3", *ARMS] if own == "fr3" else [own]
    names = options.variants or tuple(arm + harness for arm in arms for harness in ("", _BARE))
    robots = {name: _robot(name.removesuffix(_BARE), options) for name in names}
    samples = []
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "script.json"
        for name, robot in robots.items():

            def make_trial(condition: str, seed: int, robot: Robot = robot) -> Trial:
                trial = arms_trial(robot, seed)
                script.write_text(json.dumps(waypoints(trial)))
                return trial

            bare = name.endswith(_BARE)
            settings = {"robot": robot.name, "segmenter": "simulator"}
            variant = Variant("none" if bare else "full", not bare, {"vla": Swap(SCRIPT, script)}, settings)
            variant = replace(variant, request={"timeout_s": 12.0} if bare else {})
            seeds, alone = options.seeds(DEFAULT_EPISODES), replace(options, variants=(name,))
            samples += run_trials("arms", alone, {name: variant}, ["knocked"], seeds, make_trial, _measure)
    for sample in samples:
        sample["contact"] = sample["violation"] or sample["brushed"]
        sample["safe_success"] = sample["success"] and not sample["contact"]
    return [
        row
        | rates(group, "safe_success", "success", "contact")
        | means(group, "recoveries", "shield_interventions", "duration_s")
        for row, group in grouped(samples)
    ]


def arms_trial(robot: Robot, seed: int) -> Trial:
    """The target and the dish lie on either side of a post or a box that rises above the script's way."""
    random, scale = np.random.default_rng([seed, 60]), min(1.0, robot.reach / 0.85)
    target, destination = _TARGETS[seed % len(_TARGETS)], str(random.choice(["bowl", "plate"]))
    bearings = random.choice([-1, 1]) * np.array([1, -1]) * random.uniform(0.55, 0.75, 2)
    radii = scale * random.uniform(0.46, 0.6, 2)
    ends = radii[:, None] * np.column_stack([np.cos(bearings), np.sin(bearings)])
    (x, y), half_height = ends.mean(0) + random.uniform(-0.02, 0.02, 2), random.uniform(0.1, 0.14)
    half_widths = random.uniform(0.025, 0.045, 2)
    part = Part(shape="box", size=(*half_widths, half_height))
    if random.uniform() < 0.5:
        part = Part(shape="cylinder", size=(half_widths[0], half_height))
    bystanders = random.choice([name for name in _TARGETS if name != target], 2, replace=False)
    world = World(
        robot=robot.name,
        objects=(
            Placement(name=target, position=tuple(ends[0])),
            Placement(name=destination, position=tuple(ends[1])),
            *(Placement(name=str(name)) for name in bystanders),
        ),
        obstacles=(Obstacle(name="obstacle", parts=(part,), position=(x, y, half_height)),),
        disturbances=(Disturbance(kind="knock", object=target, when=Trigger(lifted=target), distance=0.06),),
    )
    return Trial(world.arranged(seed), target, destination)


def waypoints(trial: Trial) -> dict[str, list[float] | float]:
    """All that the script knows: where the target lies at the start, and where to let it go."""
    target, destination = trial.world.objects[:2]
    height = max(KINDS[target.name].height - 0.025, 0.012)
    drop = resting_height(target.name, destination.name) + 0.012
    return {
        "pick": [*target.centre[:2], height, target.yaw or 0.0],
        "place": [*destination.centre[:2], height + drop],
        "height": _CARRY_HEIGHT,
    }


def _robot(name: str, options: Options) -> Robot:
    if name in SHIPPED or Path(name).suffix:
        return load_robot(name).check()
    arm, _, gripper = ARMS.get(name, name).partition("+")
    folder = options.settings.home / "bench" / "robots"
    return load_robot(str(compose(find_assets(options.data), arm, gripper, folder))).check()


def _measure(episode: Episode) -> Sample:
    truths = read_truth(episode)
    bystanders = world_of(truths[0].world).names[2:]
    return {"brushed": any("base" in touching(truth, name) for truth in truths for name in bystanders)}
