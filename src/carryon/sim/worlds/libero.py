"""LIBERO's four suites and SafeLIBERO's, under the protocol of their published evaluations."""

import os
import pickle
import re
import runpy
import sys
import zipfile
from importlib import import_module
from pathlib import Path
from typing import Any

import mujoco
import numpy as np

from .interface import Floats, Goal, TaskSetup, WorldError
from .robosuite import OperationalSpace

_SETTLING_STEPS, _IDLE = 10, [0.0] * 6 + [-1.0]
_RELATIONS = {"close": "closed", "turnon": "turned"}
_ORDER = ("open", "turned", "on", "in", "closed")


class Libero(OperationalSpace):
    """Seed N is a task's starting state N, of 50. It also seeds where LIBERO puts the fixtures."""

    cameras = {"external": "agentview", "wrist": "robot0_eye_in_hand"}  # noqa: RUF012
    packages = ("robosuite", "mujoco")
    limits = {"spatial": 220, "object": 280, "goal": 300, "long": 520}  # noqa: RUF012

    _loaded: str

    def __init__(self, suite: str, data: str = "") -> None:
        package: Any = import_module("libero.libero")
        if data:
            package._assets_path_cache = str(_folder_with(data, "stable_hope_objects"))
        if hasattr(package, "get_assets_path") and not Path(package.get_assets_path()).is_dir():
            raise WorldError("LIBERO's assets could not be downloaded. Give their folder as --data.")
        self._open(package, suite, "libero_10" if suite == "long" else f"libero_{suite}")
        self._files = {name.lower(): (name, name) for name in self._names}

    def tasks(self) -> list[str]:
        return list(self._files)

    def reset(self, task: str, seed: int) -> TaskSetup:
        name, start_file = self._files[task]
        if self._loaded != name:
            problem = self._root / "bddl_files" / self._folder / f"{name}.bddl"
            quiet = {"use_camera_obs": False, "has_offscreen_renderer": False, "ignore_done": True}
            self._env = import_module("libero.libero.envs.env_wrapper").ControlEnv(str(problem), **quiet)
            self._loaded = name
            _as_if_rendering(self._env.env)
        env, starts = (
            self._env,
            _starts(self._root / "init_files" / self._folder / f"{start_file}.pruned_init"),
        )
        env.seed(seed % 2**32)
        env.reset()
        env.set_init_state(starts[seed % len(starts)])
        for _ in range(_SETTLING_STEPS):
            self._observation = env.step(_IDLE)[0]
        self._attach(env.sim, env.robots[0].gripper)
        bodies = {name: self.model.body(body).name for name, body in env.env.obj_body_id.items()}
        goals = self._goals(bodies)
        things = [name for goal in env.env.parsed_problem["goal_state"] for name in goal[1:]]
        things = [bodies.get(name, name) for name in things if name.startswith(tuple(bodies))]
        roots = [self.model.body(body).name for body in np.unique(self.model.body_rootid)[1:]]
        supports = tuple(name for name in roots if name not in (*bodies.values(), "robot0_base") and name)
        instruction = re.sub(r"^[A-Z_]+\d+_", "", name).replace("_", " ")
        return TaskSetup(instruction, self._steps, tuple(things), goals, supports, self._obstacles(bodies))

    def step(self, action: Floats) -> bool:
        self._observation, _, done, _ = self._env.step(action)
        return bool(done)

    def restore(self, closed: bool) -> bool:
        robot, sim = self._env.robots[0], self._env.sim
        robot.gripper.current_action = np.array([-1.0, 1.0]) * (1 if closed else -1)
        robot.controller.update(force=True)
        robot.controller.reset_goal()

        def step() -> None:
            mujoco.mj_step2(self.model, self.data)
            mujoco.mj_step1(self.model, self.data)

        # As robosuite 1.5 steps. Before, it ran the physics three times a step. The next reset undoes this.
        sim.step, sim.forward = step, lambda: None
        return True

    def _open(self, package: Any, suite: str, folder: str) -> None:
        """The package's own `benchmark` module would need torch."""
        if suite not in self.limits:
            raise WorldError(f"Unknown suite {suite!r}. Valid choices: {', '.join(self.limits)}.")
        self._root, self._folder, self._steps, self._loaded = (
            Path(package.__file__).parent,
            folder,
            self.limits[suite],
            "",
        )
        task_map = runpy.run_path(str(self._root / "benchmark" / "libero_suite_task_map.py"))
        self._names: list[str] = task_map["libero_task_map"][folder]

    def _goals(self, bodies: dict[str, str]) -> tuple[Goal, ...]:
        """Those not yet met. A drawer must be open before anything goes in."""
        problem, goals = self._env.env, list[Goal]()
        for relation, *names in problem.parsed_problem["goal_state"]:
            if len(names) == 1 and problem._eval_predicate([relation, *names]):
                continue
            goals.append((_RELATIONS.get(relation, relation), *(bodies.get(name, name) for name in names)))
            if (
                relation == "in"
                and self._slides(names[1])
                and not problem._eval_predicate(["open", names[1]])
            ):
                goals.append(("open", names[1]))
        return tuple(sorted(goals, key=lambda goal: _ORDER.index(goal[0])))

    def _slides(self, region: str) -> bool:
        own = self.model.jnt_bodyid == self.model.site(region).bodyid[0]
        return int(mujoco.mjtJoint.mjJNT_SLIDE) in self.model.jnt_type[own]

    def _obstacles(self, bodies: dict[str, str]) -> tuple[str, ...]:
        return ()


class SafeLibero(Libero):
    """Each task has the levels I and II. `data` is a checkout of SafeLIBERO, a fork of LIBERO."""

    limits = {"spatial": 300, "object": 300, "goal": 300, "long": 550}  # noqa: RUF012

    def __init__(self, suite: str, data: str) -> None:
        root = _folder_with(data, "bddl_files/safelibero_spatial")
        # Without a configuration it would ask for one at the terminal.
        paths = {
            "bddl_files": root / "bddl_files",
            "init_states": root / "init_files",
            "assets": root / "assets",
        }
        settings = "".join(f"{key}: {str(path)!r}\n" for key, path in paths.items())
        Path(os.environ["LIBERO_CONFIG_PATH"], "config.yaml").write_text(settings)
        sys.modules["libero"] = type(sys)("libero")
        sys.modules["libero"].__path__ = [str(root.parent)]  # in place of the LIBERO that is installed
        self._open(import_module("libero.libero"), suite, f"safelibero_{suite}")
        starts = [(name, f"{name}_level_{level}") for level in ("I", "II") for name in self._names]
        folder = root / "init_files" / self._folder
        self._files = {
            start.lower(): (name, start)
            for name, start in starts
            if (folder / f"{start}.pruned_init").is_file()
        }

    def _obstacles(self, bodies: dict[str, str]) -> tuple[str, ...]:
        """The one on the table. The others wait far off."""
        places = {body: self.data.body(body).xpos for name, body in bodies.items() if "obstacle" in name}
        return tuple(body for body, (x, y, z) in places.items() if z > 0 and max(abs(x), abs(y)) < 0.5)


def _as_if_rendering(problem: Any) -> None:
    """Each reset in LIBERO's loop makes a renderer, whose forward pass changes the solver's warm start."""
    reset = problem._reset_internal

    def forward_and_reset() -> None:
        problem.sim.forward()
        reset()

    problem._reset_internal = forward_and_reset


def _folder_with(data: str, inside: str) -> Path:
    for above in (
        "",
        "assets",
        "libero",
        "libero/libero",
        "libero/libero/assets",
        "safelibero/libero/libero",
    ):
        if Path(data, above, inside).is_dir():
            return Path(data, above)
    raise WorldError(f"--data {data} is not the folder that this world needs: it has no {inside}.")


class _ArraysOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module.partition(".")[0] in ("numpy", "_codecs") and name in (
            "_reconstruct",
            "ndarray",
            "dtype",
            "encode",
        ):
            return super().find_class(module, name)
        raise WorldError(f"A file of starting states holds {module}.{name}, and not only an array.")


def _starts(file: Path) -> Floats:
    """It is a numpy array that torch has saved."""
    with zipfile.ZipFile(file) as archive:
        member = next(name for name in archive.namelist() if name.endswith("data.pkl"))
        return np.asarray(_ArraysOnly(archive.open(member)).load())
