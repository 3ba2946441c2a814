"""The built-in policy behind vla-eval's own server, on loopback. It prints its address once it listens."""

import time
from typing import Any

import anyio
import numpy as np
import typer
from scipy.spatial.transform import Rotation
from vla_eval.model_servers.predict import PredictModelServer
from vla_eval.model_servers.serve import serve_async
from vla_eval.specs import GRIPPER_CLOSE_POS, POSITION_ABSOLUTE, ROTATION_AA

from carryon.bench.served.adapter import policy_inputs
from carryon.nodes.vla.public import HORIZON, BuiltInPolicy


class BuiltInServer(PredictModelServer):  # type: ignore[misc]
    """For one client at a time."""

    def __init__(self, delay_s: float) -> None:
        super().__init__(chunk_size=HORIZON)
        self._policy, self._delay_s = BuiltInPolicy(), delay_s

    def get_action_spec(self) -> dict[str, Any]:
        return {"position": POSITION_ABSOLUTE, "rotation": ROTATION_AA, "gripper": GRIPPER_CLOSE_POS}

    def get_observation_spec(self) -> dict[str, Any]:
        return {}

    def predict(self, obs: dict[str, Any], ctx: Any) -> dict[str, Any]:
        if ctx.is_first:
            self._policy.reset(obs["task_description"])
        poses, gripper = self._policy.act(*policy_inputs(obs["images"], obs))
        time.sleep(self._delay_s)
        turns = Rotation.from_matrix(poses[:, :3, :3]).as_rotvec()
        return {"actions": np.column_stack([poses[:, :3, 3], turns, 2 * gripper - 1])}


async def _serve(port: int, delay_s: float) -> None:
    async with anyio.create_task_group() as tasks:
        bound = await tasks.start(serve_async, BuiltInServer(delay_s), "127.0.0.1", port)
        print(f"ws://127.0.0.1:{bound}", flush=True)


def main(port: int = 8000, delay_s: float = 0.0) -> None:
    """Port 0 takes a free one. The delay is added to each inference."""
    anyio.run(_serve, port, delay_s)


if __name__ == "__main__":
    typer.run(main)
