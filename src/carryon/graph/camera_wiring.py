"""Fits the dataflow to the rig's cameras: their inputs, their own nodes, and room for their pictures."""

import shlex
import sys
from math import ceil
from typing import Any

from carryon.config.cameras import CamerasConfig
from carryon.messages.pictures import DEPTH, IMAGE, is_picture_stream
from carryon.messages.rig import OVERVIEWS

HUB_OUTPUTS = ("image", "depth")
_POOLED_PIXELS = 256 * 256
"""The size of picture that the pools of `dataflow.yml` suit."""


def wire_cameras(dataflow: dict[str, Any], cameras: CamerasConfig) -> None:
    nodes = {node["id"]: node for node in dataflow["nodes"]}
    del nodes["camera"]["inputs"]["state" if cameras.backend == "mujoco" else "truth"]
    with_depth, pixels = _sources(cameras)
    growth = max(pixels / _POOLED_PIXELS, 1)
    for node in (nodes["camera"], nodes["segmenter"]):
        megabytes = int(node["shared_memory_pool_size"].removesuffix("MB"))
        node["shared_memory_pool_size"] = f"{ceil(megabytes * growth * max(len(with_depth) / 2, 1))}MB"
    streams = [name + kind for name, depth in with_depth.items() for kind in (IMAGE, DEPTH)[: 1 + depth]]
    nodes["camera"]["outputs"] = streams
    for node in nodes.values():
        node["inputs"] = _rewired(node["inputs"], streams)
    if cameras.has_overviews:
        nodes["camera"]["outputs"] = streams + [name + DEPTH for name in OVERVIEWS]
        nodes["shield"]["inputs"] |= {name + DEPTH: f"camera/{name}{DEPTH}" for name in OVERVIEWS}
    width, height = cameras.device_size
    for name, camera in cameras.by_name.items():
        if cameras.backend_of(name) == "hub" and camera.node:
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
            nodes["camera"]["inputs"] |= {
                f"{name}_{output}": f"{name}_camera/{output}" for output in HUB_OUTPUTS
            }


def _rewired(inputs: dict[str, Any], streams: list[str]) -> dict[str, Any]:
    """A node takes from each of the rig's cameras what the file gives it of the external one."""
    wired = {name: source for name, source in inputs.items() if not is_picture_stream(name)}
    for stream in streams:
        if model := inputs.get("external" + (IMAGE if stream.endswith(IMAGE) else DEPTH)):
            wired[stream] = (
                model | {"source": f"camera/{stream}"} if isinstance(model, dict) else f"camera/{stream}"
            )
    return wired


def _sources(cameras: CamerasConfig) -> tuple[dict[str, bool], int]:
    """Whether each camera has depth, and the pixels of a picture."""
    if cameras.backend == "replay" and cameras.episode:
        from carryon.episodes.reader import Episode

        episode = Episode(cameras.episode)
        pixels = int(episode.row(f"{episode.cameras[0]}/rgb", 0).size) // 3 if episode.picture_steps else 0
        return {name: episode.has_depth(name) for name in episode.cameras}, pixels
    width, height = cameras.device_size if cameras.free_running else cameras.size or (0, 0)
    return {name: camera.depth for name, camera in cameras.by_name.items()}, width * height
