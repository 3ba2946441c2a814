"""Opens the world that `--env` names. One that needs its own Python environment gets it on first use."""

import contextlib
import fcntl
import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from multiprocessing import Pipe
from pathlib import Path
from typing import Any, NamedTuple, cast

from platformdirs import user_cache_path

from carryon.config.classes import is_class, make_object
from carryon.config.scene_files import BUILT_IN_SCENES
from carryon.config.settings import Settings
from carryon.errors import CarryOnError, unknown_choice
from carryon.sim import worlds
from carryon.sim.worlds.session import Session


class OutsideWorld(NamedTuple):
    adapter: str
    requirements: str
    without_dependencies: str = ""
    """Their own lists would bring in torch and training tools, which a simulation doesn't use."""


_LIBERO = (
    "bddl==1.0.1 cloudpickle easydict future gym==0.26.2 gymnasium huggingface-hub matplotlib "
    "mujoco==3.2.3 numba numpy<3 opencv-python-headless<5 pillow pyyaml scipy termcolor tqdm",
    "hf-libero==0.1.6 robosuite==1.4.0",
)
OUTSIDE = {
    "libero": OutsideWorld("libero:Libero", *_LIBERO),
    "safelibero": OutsideWorld("libero:SafeLibero", *_LIBERO),
    "metaworld": OutsideWorld("meta_world:MetaWorld", "metaworld==3.1.2 packaging"),
    "robosuite": OutsideWorld("robosuite:Robosuite", "mujoco==3.3.0 robosuite==1.5.2"),
}
_SUITES = ("spatial", "object", "goal", "long")
_METHODS = ("tasks()", "reset(task, seed)", "observe()", "step(action)")
QUIET = {"MUJOCO_GL": "egl", "LP_NUM_THREADS": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True)
class WorldChoice:
    name: str
    robot: str | None = None
    data: Path | None = None

    def __post_init__(self) -> None:
        family, _, part = self.name.partition(":")
        scenes = [path.stem for path in BUILT_IN_SCENES.glob("*.yml")]
        known = [*scenes, "metaworld", *(f"{f}:{s}" for f in ("libero", "safelibero") for s in _SUITES)]
        if not (self.name in known or (family == "robosuite" and part) or self.file or self.kind == "class"):
            choices = [*known, "robosuite:TASK", "FILE.yml", "FILE.py:Class"]
            raise CarryOnError(unknown_choice("world", self.name, choices))
        if self.robot and self.kind not in ("scene", "robosuite"):
            raise CarryOnError(f"{self.name} has its own arm. --robot is for scenes and robosuite.")
        if self.data and not self.data.is_dir():
            raise CarryOnError(f"--data {self.data} is not a folder.")
        if self.data and not (self.kind.endswith("libero") or (self.kind in OUTSIDE and self.python)):
            raise CarryOnError(f"{self.name} needs no files, so --data would be ignored.")
        if self.kind == "safelibero" and (self.python or not self.data):
            raise CarryOnError(
                "SafeLIBERO is no package. Clone THU-RCSCT/vlsa-aegis, and give its folder as --data."
            )

    @property
    def kind(self) -> str:
        """`scene`, `class`, or a key of `OUTSIDE`."""
        family = self.name.partition(":")[0]
        return family if family in OUTSIDE else "class" if is_class(self.name) else "scene"

    @property
    def file(self) -> Path | None:
        path = Path(self.name.rpartition(":")[0] if self.kind == "class" else self.name).expanduser()
        return path if path.is_file() else None

    @property
    def python(self) -> Path | None:
        """`--data` may be a Python environment in which the world is installed already."""
        return python if self.data and (python := self.data.absolute() / "bin" / "python").is_file() else None


@contextlib.contextmanager
def open_world(choice: WorldChoice, settings: Settings) -> Iterator[Session]:
    try:
        if choice.kind == "scene":
            from carryon.evaluation.scene import SceneSession

            yield SceneSession(settings)
        elif choice.kind == "class":
            env = make_object("world", choice.name, {}, _METHODS)
            if not isinstance(env, worlds.Environment):
                raise CarryOnError(
                    f"The world {choice.name} must derive from carryon.sim.worlds.Environment."
                )
            yield Session(env)
        else:
            with _outside(choice) as session:
                yield session
    except worlds.WorldError as error:
        raise CarryOnError(str(error)) from error


def installed(world: OutsideWorld) -> Path:
    """The interpreter of the world's environment, in the user's cache."""
    digest = hashlib.sha256(repr((world[1:], sys.version_info[:2])).encode()).hexdigest()[:8]
    folder = user_cache_path("carryon", ensure_exists=True) / f"{world.adapter.partition(':')[0]}-{digest}"
    python, complete = folder / "bin" / "python", folder / "complete"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not complete.exists():
            print(f"Installing the world into {folder}. This happens once.", file=sys.stderr)
            pip = [str(python), "-m", "pip", "install", "--no-compile"]
            commands = [
                [sys.executable, "-m", "venv", "--clear", str(folder)],
                pip + world.requirements.split(),
            ]
            if world.without_dependencies:
                commands.append([*pip, "--no-deps", *world.without_dependencies.split()])
            for command in commands:
                if subprocess.run(command, stdout=sys.__stderr__, check=False).returncode:
                    raise CarryOnError("The world could not be installed: see pip's message above.")
            complete.touch()
    return python


class _RemoteError(CarryOnError, worlds.WorldError):
    """It is the world's, also where it strikes while a policy's pictures are drawn."""


class _RemoteSession:
    def __init__(self, connection: Any, log: Path) -> None:
        self._connection, self._log = connection, log

    def __getattr__(self, method: str) -> Any:
        return partial(self.call, method)

    def call(self, name: str, *arguments: Any) -> Any:
        try:
            self._connection.send((name, arguments))
            error, answer = self._connection.recv()
        except (OSError, EOFError) as lost:
            last = self._log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise _RemoteError(f"The world's process has gone. Its last line: {last}") from lost
        if error:
            raise _RemoteError(error)
        return answer


@contextlib.contextmanager
def _outside(choice: WorldChoice) -> Iterator[Session]:
    world, part = OUTSIDE[choice.kind], choice.name.partition(":")[2]
    files = None if choice.python or not choice.data else str(choice.data.absolute())
    python, (ours, theirs) = choice.python or installed(world), Pipe()
    with (
        tempfile.TemporaryDirectory(prefix="carryon-world-") as folder,
        (log := Path(folder, "log")).open("wb") as output,
        subprocess.Popen(
            [python, "-E", "-m", "worlds.serve", str(theirs.fileno())],
            cwd=Path(worlds.__file__).parents[1],
            env=QUIET | os.environ | {"LIBERO_CONFIG_PATH": folder},
            pass_fds=[theirs.fileno()],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        ) as process,
    ):
        try:
            theirs.close()
            session = _RemoteSession(ours, log)
            session.call(world.adapter, *filter(None, (part, choice.robot, files)))
            yield cast(Session, session)
        finally:
            process.kill()
