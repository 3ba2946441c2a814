"""The policy's node, with the built-in policy behind a server that can be killed."""

import sys
from pathlib import Path
from typing import Any

from carryon.bench.faults.servers import connect
from carryon.errors import CarryOnError
from carryon.graph.ports import run_node
from carryon.messages.rig import Frames, State
from carryon.nodes.vla.main import main


class KillablePolicy:
    def __init__(self, socket: Path) -> None:
        self._server = connect(socket)

    def reset(self, instruction: str) -> None:
        self._call("reset", instruction)

    def act(self, frames: Frames, state: State) -> Any:
        return self._call("act", frames, state)

    def _call(self, method: str, *arguments: Any) -> Any:
        try:
            return getattr(self._server, method)(*arguments)
        except (OSError, EOFError) as error:
            raise CarryOnError("the policy server is gone") from error


if __name__ == "__main__":
    run_node("vla", lambda settings: main(settings, KillablePolicy(Path(sys.argv[1]))))
