"""`carryon init`: a commented rig file to start from."""

import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer

from carryon.cli.output import Json, Output
from carryon.errors import CarryOnError

app = typer.Typer()

TEMPLATES = Path(__file__).parents[1] / "config" / "templates"
"""Links to the files in examples/."""
SetUp = Literal["simulation", "fr3", "droid", "lerobot", "own"]

_OBJECTS = {"objects.yml": "rig_objects.yml"}
_FILES = {
    "simulation": {"rig.yml": "rig_simulation.yml"},
    "fr3": {"rig.yml": "rig_fr3.yml"} | _OBJECTS,
    "droid": {"rig.yml": "rig_droid.yml"} | _OBJECTS,
    "lerobot": {"rig.yml": "rig_lerobot.yml"} | _OBJECTS | {"so101.yml": "so101.yml"},
    "own": {"rig.yml": "rig_my_arm.yml", "my_arm.py": "my_arm.py.txt"},
}
_IN_SIMULATION = ("doctor", 'run --instruction "put the carrot in the bowl"', "up")
_ON_HARDWARE = ("calibrate", "doctor", 'run --shadow --instruction "put the banana in the bowl"')
_NEXT = {"simulation": _IN_SIMULATION, "own": _IN_SIMULATION, "lerobot": (*_ON_HARDWARE[1:], "up")}
"""LeRobot's arms hold their torque, and so cannot be guided through a calibration."""


@app.command()
def init(
    setup: Annotated[SetUp, typer.Argument(help="`own` is an arm that a class of yours drives.")],
    folder: Annotated[Path, typer.Option(help="Where the files go.")] = Path(),
    as_json: Json = False,
) -> None:
    """Write a commented rig file for a set-up, and print the next three commands."""
    files = {folder.expanduser() / name: TEMPLATES / source for name, source in _FILES[setup].items()}
    for taken in (path for path in files if path.exists() or path.is_symlink()):
        raise CarryOnError(f"{taken} exists, and stays as it is. Choose another --folder.")
    try:
        for path, source in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source.read_bytes())
    except OSError as error:
        raise CarryOnError(f"Cannot write {error.filename}: {error.strerror}.") from error
    rig, *others = (shlex.quote(str(path)) for path in files)
    real = "objects.yml" in _FILES[setup]
    commands = [
        f"carryon {command} --rig {rig}"
        + (f" --scene {others[0]}" if real and command != "calibrate" else "")
        for command in _NEXT.get(setup, _ON_HARDWARE)
    ]
    first = {"first": "Enter your own devices and objects, as the files' comments say."} if real else {}
    Output(as_json).report({"written": [str(path) for path in files], **first, "next": commands})
