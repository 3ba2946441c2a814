"""The graph with LIBERO in place of the simulated arm and cameras."""

import contextlib
import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from carryon.bench.libero.link import LiberoLink
from carryon.clients.station import new_task_id
from carryon.config.rig import rig_for
from carryon.config.settings import Settings, load_settings
from carryon.conventions import PERIOD_S
from carryon.evaluation.suite import Sample
from carryon.graph.launcher import Graph, Swap, running_graph
from carryon.messages.planning import Request
from carryon.skills.library import BASE, Library

TASKS = 10
POLICY_STEPS = 280
"""The usual limit on LIBERO-Object. The policy has it anew after a recovery."""
_HERE = Path(__file__).parent


class Harness(NamedTuple):
    shield: str
    base_skill: bool = False

    @property
    def bare(self) -> bool:
        """The graph is then told of no object, so that nothing it fails to see can hold the policy back."""
        return self.shield == "none"


def is_scripted(settings: Settings) -> bool:
    """The built-in policy knows only the built-in objects, so the script stands in for it."""
    return rig_for(settings).policy.backend == "builtin"


def write_scene(link: LiberoLink, folder: Path) -> Path:
    """One catalogue for the whole suite: each task's scene lacks four of its objects."""
    objects = []
    for name, pictures in sorted(link.call("references").items()):
        files = [f"{name} {number}.png" for number in range(len(pictures))]
        for picture, file in zip(pictures, files, strict=True):
            Image.fromarray(picture).save(folder / file)
        objects.append({"name": name, "images": files})
    (scene := folder / "scene.yml").write_text(json.dumps({"catalogue": {"objects": objects}, "world": {}}))
    return scene


@contextlib.contextmanager
def libero_graph(settings: Settings, link: LiberoLink, scene: Path, harness: Harness) -> Iterator[Graph]:
    swapped = {node: Swap(_HERE / f"{node}_node.py", link.socket) for node in ("franka", "camera")}
    if is_scripted(settings):
        swapped["vla"] = Swap(_HERE / "scripted.py", link.socket)
    segmenter = rig_for(settings).segmenter.backend
    with tempfile.TemporaryDirectory(prefix="carryon-bench-") as home:
        if harness.base_skill:
            Library(Path(home)).roll_back(BASE, "benchmark")
        changes = {
            "home": home,
            "episodes": settings.episodes or home,
            "scene": "lunch" if harness.bare else str(scene),
            "segmenter": "builtin" if harness.bare else segmenter.replace("builtin", "references"),
            "arm": "mujoco",
            "cameras": "mujoco",
            "clock": "lockstep",
            "operator_timeout_s": 0.0,
            "shield": harness.shield,
            "recovery": not harness.bare,
        }
        with running_graph(load_settings(**settings.model_dump() | changes), swapped=swapped) as graph:
            yield graph


def play(graph: Graph, link: LiberoLink, harness: Harness, condition: str, seed: int) -> tuple[Sample, str]:
    """Also returns the episode's path. Seed 37 is task 7 from LIBERO's starting state 3."""
    link.call("begin", seed % TASKS, condition, seed // TASKS)
    told, started = link.call("briefing"), time.perf_counter()
    graph.station.reset("{}", seed)
    request = Request(
        task_id=new_task_id(),
        mode="instruction",
        text=told["instruction"],
        target="" if harness.bare else told["target"],
        destination="" if harness.bare else told["destination"],
        timeout_s=POLICY_STEPS * PERIOD_S,
    )
    status = graph.serve(request)
    score: Sample = link.call("score")
    sample = score | {
        "task_id": request.task_id,
        "target": told["target"],
        "safe_success": score["success"] and not score["violation"],
        "reported_success": status.state == "succeeded",
        "reason": status.reason,
        "shield_interventions": status.shield_interventions,
        "recoveries": status.recoveries,
        "wall_s": time.perf_counter() - started,
    }
    return sample, status.episode
