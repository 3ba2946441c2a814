"""The options that several commands share."""

import getpass
from pathlib import Path
from typing import Annotated, Literal

import typer

from carryon.errors import CarryOnError

Text = Annotated[str, typer.Argument(help="What the user says.")]
User = Annotated[str, typer.Option(help="Whose memory, diet and allergies apply.")]
Scene = Annotated[str | None, typer.Option(help="A built-in scene (default: lunch) or a scene file.")]
Seed = Annotated[int | None, typer.Option(min=0, help="Settles every random choice of the simulator.")]
Rig = Annotated[Path | None, typer.Option(help="The rig's configuration file.")]
Conversation = Annotated[str, typer.Option(help="Go on with this conversation. Default: a new one.")]
Images = Annotated[list[Path] | None, typer.Option("--image", help="A reference picture. Repeatable.")]
Clock = Annotated[
    Literal["lockstep", "realtime"] | None,
    typer.Option(help="Lock-step is faster, and repeatable. A real arm runs in real time."),
]
Shield = Annotated[str | None, typer.Option(help="full (default), prefix (the paper's) or none.")]
Operator = Annotated[str, typer.Option(envvar="CARRYON_OPERATOR", help="Who you are, for the audit log.")]
Policy = Annotated[str | None, typer.Option(help="builtin (default), PRESET@URL or FILE.py:Class.")]
Shadow = Annotated[
    bool, typer.Option("--shadow", help="Show what the policy and the shield would do; move nothing.")
]
Listen = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Wait at this address for a machine that runs the models."),
]
ArmNow = Annotated[bool, typer.Option("--arm", help="Arm a real robot without being asked.")]
Instruction = Annotated[str | None, typer.Option(help="Skip the planner: the policy gets this text.")]
Target = Annotated[str, typer.Option(help="Of an instruction: what the fingers may touch.")]
Destination = Annotated[str, typer.Option(help="Of an instruction: where the target is to lie.")]
Contacts = Annotated[
    list[str] | None, typer.Option("--contact", help="What else may be touched. Repeatable.")
]
Timeout = Annotated[float, typer.Option(help="Of an instruction: the policy's time, in seconds.")]


def named(operator: str) -> str:
    """By default the login name, which a container's user may not have."""
    try:
        return operator.strip() or getpass.getuser()
    except (KeyError, OSError) as error:
        raise CarryOnError("Say who you are, with --operator or CARRYON_OPERATOR.") from error
