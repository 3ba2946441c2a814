"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

Text = Annotated[str, typer.Argument(help="What the user says.")]
User = Annotated[str, typer.Option(help="Whose memory the planner uses.")]
Scene = Annotated[str | None, typer.Option(help="A built-in scene (default: lunch) or a scene file.")]
Seed = Annotated[int | None, typer.Option(min=0, help="Settles every random choice of the simulator.")]
Rig = Annotated[Path | None, typer.Option(help="The rig's configuration file.")]
Conversation = Annotated[str, typer.Option(help="Go on with this conversation. Default: a new one.")]
Images = Annotated[list[Path] | None, typer.Option("--image", help="A reference picture. Repeatable.")]
Clock = Annotated[Literal["lockstep", "realtime"], typer.Option(help="Lock-step is faster, and repeatable.")]
Shield = Annotated[str | None, typer.Option(help="full (default), prefix (the paper's) or none.")]
Operator = Annotated[str, typer.Option(envvar="CARRYON_OPERATOR", help="Who you are, for the audit log.")]
