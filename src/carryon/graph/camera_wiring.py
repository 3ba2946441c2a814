"""Fits the dataflow to the rig's cameras: their inputs, their own nodes, and room for their pictures."""

import shlex
import sys
from math import ceil
from typing import Any

from carryon.config.cameras import CamerasConfig

HUB_OUTPUTS = ("image", "depth")
_POOLED_PIXELS = 256 * 256
"""The size of picture that the pools of `dataflow.yml` suit."""


def wire_cameras(dataflow: dict[str, Any], cameras: CamerasConfig) -> None:
    nodes = {node["id"]: node for node in dataflow["nodes"]}
    inputs, growth = nodes["camera"]["inputs"], max(_pixels(cameras) / _POOLED_PIXELS, 1)
    del inputs["state" if cameras.backend == "mujoco" else "truth"]
    for node in (nodes["camera"], nodes["segmenter"]):
        megabytes = int(node["shared_memory_pool_size"].removesuffix("MB"))
        node["shared_memory_pool_size"] = f"{ceil(megabytes * growth)}MB"
    width, height = cameras.device_size
    for name, camera in cameras.by_name.items():
        if cameras.backend == "hub" and camera.node:
            variables = {"DEVICE_SERIAL": camera.serial, "IMAGE_WIDTH": width, "IMAGE_HEIGHT": height}
            # dora would retype its own `env`, and so drop a serial number's leading zero.
            command = [f"{key}={value}" for key, value in (variables | camera.node.env).items()]
            command += [sys.executable] * (camera.node.path.suffix == ".py") + [str(camera.node.path)]
            dataflow["nodes"].append(
                {
                    "id": f"{name}_camera",
                    "path": "/usr/bin/env",
                    "args": shlex.join(command),
                    "shared_memory_pool_size": f"{ceil(4 * growth)}MB",
                    "inputs": {
                        "tick": {"source": f"dora/timer/millis/{1000 // cameras.fps}", "queue_size": 1}
                    },
                    "outputs": list(HUB_OUTPUTS),
                }
            )
            inputs |= {f"{name}_{output}": f"{name}_camera/{output}" for output in HUB_OUTPUTS}


def _pixels(cameras: CamerasConfig) -> int:
    if cameras.backend == "replay" and cameras.episode:
        from carryon.episodes.reader import Episode

        episode = Episode(cameras.episode)
        return int(episode.row("external/depth", 0).size) if episode.steps else 0
    width, height = cameras.device_size if cameras.free_running else cameras.size or (0, 0)
    return width * height
