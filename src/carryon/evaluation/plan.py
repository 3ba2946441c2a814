"""What `carryon eval` is asked to measure."""

import hashlib
import shlex
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Self

from carryon.clients.vision.encoding import NAMES
from carryon.config.rig import Rig, rig_for
from carryon.config.scene_files import read_section
from carryon.config.settings import Settings, load_settings
from carryon.errors import CarryOnError, unknown_choice
from carryon.evaluation.pilots import EXPERT
from carryon.evaluation.rollout import Case
from carryon.evaluation.worlds import WorldChoice
from carryon.messages.rig import OVERVIEWS
from carryon.sim.world import World
from carryon.world.catalogue import load_catalogue

HARNESSES = ("bare", "shield", "full", "prefix", "barrier")
DISTURBANCES = ("none", "obstacle", "hand", "displace", "rough", "quit")


@dataclass(frozen=True)
class EvalPlan:
    world: WorldChoice
    settings: Settings
    policies: tuple[str, ...] = ()
    harnesses: tuple[str, ...] = ()
    disturbances: tuple[str, ...] = ()
    tasks: tuple[str, ...] = ()
    seed: int = 0
    episodes: int = 10
    late: bool = False

    def completed(self) -> Self:
        """With the defaults filled in, or an error."""
        in_scene, settings = self.world.kind == "scene", self.settings
        if in_scene:
            settings = load_settings(
                **settings.model_dump()
                | {"scene": self.world.name, "robot": self.world.robot or settings.robot}
            )
        rig = rig_for(settings)
        if in_scene and rig.segmenter.backend == "builtin" and _is_beyond_the_network(settings.scene):
            settings = settings.model_copy(update={"segmenter": "simulator"})
        own = rig.policy.backend + f"@{rig.policy.url}" * bool(rig.policy.url)
        plan = replace(
            self,
            settings=settings,
            policies=_once(self.policies or [own if in_scene or own != "builtin" else EXPERT]),
            harnesses=_once(self.harnesses or HARNESSES[:2]),
            disturbances=_once(self.disturbances or DISTURBANCES[:1]),
        )
        for kind, given, known in (
            ("harness", plan.harnesses, HARNESSES),
            ("disturbance", plan.disturbances, DISTURBANCES),
        ):
            for name in set(given) - set(known):
                raise CarryOnError(unknown_choice(kind, name, known))
        if "builtin" in plan.policies and not in_scene:
            raise CarryOnError("The built-in policy knows only CarryOn's own scenes. Try --policy expert.")
        if not in_scene and rig.segmenter.backend not in ("builtin", "simulator"):
            raise CarryOnError(
                f"In {self.world.name} the masks are the simulator's: the rig's segmenter would be ignored."
            )
        for policy in plan.policies:
            plan.rig_with(policy)
        return plan

    def with_tasks(self, known: list[str]) -> Self:
        """A task is given by its name, or by its number from 0."""
        by_number = {str(number): task for number, task in enumerate(known)}
        tasks = [
            task if task in known else by_number.get(task, task.removesuffix("-v3")) for task in self.tasks
        ]
        for task in set(tasks) - set(known):
            raise CarryOnError(unknown_choice("task", task, known))
        if not known:
            raise CarryOnError(f"The world {self.world.name} has no tasks.")
        return replace(self, tasks=_once(tasks or known))

    def rig_with(self, policy: str) -> Rig | None:
        """None for the world's script. The rig's file gives the time-out, the key and a class's options."""
        if policy == EXPERT:
            return None
        return rig_for(load_settings(**self.settings.model_dump() | {"policy": policy}))

    def masks(self, harness: str) -> str:
        if harness == "bare":
            return "none"
        return rig_for(self.settings).segmenter.backend if self.world.kind == "scene" else "simulator"

    def shield_cameras(self, harness: str) -> str:
        """Those that the policy doesn't have."""
        has = self.world.kind != "scene" or rig_for(self.settings).cameras.shield_overviews
        return " and ".join(OVERVIEWS) if has and harness != "bare" else "none"

    @property
    def seeds(self) -> range:
        return range(self.seed, self.seed + self.episodes)

    def cases(self) -> list[Case]:
        """In the order in which a policy, a graph and a task are loaded least often."""
        every = product(self.policies, self.harnesses, self.tasks, self.seeds, self.disturbances)
        return [
            Case(policy, harness, disturbance, task, seed)
            for policy, harness, task, seed, disturbance in every
        ]

    def files(self) -> dict[str, str]:
        """The digest of each of the user's files, so that a run is not resumed over a change to one."""
        named = [rig.policy.backend for rig in map(self.rig_with, self.policies) if rig]
        paths = [Path(name.rpartition(":")[0] if ".py:" in name else name) for name in named]
        paths += [Path(file) for file in (self.world.file, self.settings.rig, self.settings.robot) if file]
        return {
            str(path): hashlib.sha256(path.read_bytes()).hexdigest()[:12] for path in paths if path.is_file()
        }

    def command(self) -> str:
        lists = {
            "task": self.tasks,
            "policy": self.policies,
            "harness": self.harnesses,
            "disturb": self.disturbances,
        }
        given: list[tuple[str, object]] = [
            ("env", self.world.name),
            ("robot", self.world.robot),
            ("data", self.world.data),
        ]
        given += [(option, value) for option, values in lists.items() for value in values]
        given += [("rig", self.settings.rig), ("episodes", self.episodes), ("seed", self.seed)]
        words = [word for option, value in given if value is not None for word in (f"--{option}", str(value))]
        return shlex.join(["carryon", "eval", *words, *["--late"] * self.late])


def _is_beyond_the_network(scene: str) -> bool:
    """The built-in segmenter knows no furniture, and only its own objects. Others need their pictures."""
    world, pictured = (
        read_section(scene, "world", World),
        {i.name for i in load_catalogue(scene).objects if i.images},
    )
    return bool(world.mjcf or {thing.name for thing in world.objects} - {*NAMES, *pictured})


def _once(names: list[str] | tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
