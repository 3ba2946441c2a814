"""Scores the built-in models by themselves, without the graph: `python -m carryon.training.evaluate`."""

from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from carryon.clients.vision.encoding import NAMES
from carryon.clients.vision.network import WEIGHTS
from carryon.nodes.segmenter.public import BuiltInSegmenter, sight
from carryon.nodes.vla.public import HEAD_WEIGHTS
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.scenarios import POOR_CAMERAS, nominal_world
from carryon.sim.world import Sensors
from carryon.training.pictures import staged_scenes
from carryon.training.rollouts import roll_out, summarise
from carryon.training.workers import worker_pool

_CONDITIONS = {"nominal": (False, None), "shoved": (True, None), "poor cameras": (False, POOR_CAMERAS)}
_VISIBLE_PIXELS = 50


def count_segments(seed: int, vision: Path) -> Counter[str]:
    """Right and wrong pixels and sightings, in one seed's staged scenes."""
    segmenter, counts = BuiltInSegmenter(NAMES, vision), Counter[str]()
    for scene in staged_scenes(seed, Sensors()):
        masks = segmenter.segment(scene.frames)
        found, truth = np.array(masks.views), np.array(scene.labels)
        pixels = dict(zip(NAMES, np.bincount(truth.ravel(), minlength=len(NAMES) + 1)[1:], strict=True))
        sighted = {sighting.name for sighting in sight(scene.frames, masks).objects}
        visible = {name for name in NAMES if pixels[name] >= _VISIBLE_PIXELS}
        counts.update(
            scenes=1,
            visible=len(visible),
            sighted=len(visible & sighted),
            phantoms=sum(not pixels[name] for name in sighted),
            true_pixels=int((truth > 0).sum()),
            labelled_pixels=int((found > 0).sum()),
            right_pixels=int(((found == truth) & (truth > 0)).sum()),
        )
    return counts


def count_first_look(seed: int, vision: Path) -> Counter[str]:
    """What the planner would be told of a nominal world."""
    world = nominal_world(seed)[0]
    with closing(Cameras(world, seed)) as cameras:
        frames = cameras.capture(Simulation(world, seed).truth(0))
    sighted = {s.name for s in sight(frames, BuiltInSegmenter(NAMES, vision).segment(frames)).objects}
    there = set(world.names)
    return Counter(scenes=1, visible=len(there), sighted=len(there & sighted), phantoms=len(sighted - there))


def main(
    seed: Annotated[int, typer.Option(min=0, help="The first. Training uses 1,000,000 and up.")] = 0,
    episodes: Annotated[int, typer.Option(min=1, help="For each condition.")] = 220,
    models: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="In place of the installed models.")
    ] = None,
) -> None:
    """Score the built-in policy and segmenter."""
    vision, head = (models / path.name if models else path for path in (WEIGHTS, HEAD_WEIGHTS))
    seeds = range(seed, seed + episodes)
    with worker_pool() as workers:
        for name, (shoved, sensors) in _CONDITIONS.items():
            run = partial(roll_out, vision=vision, head=head, shoved=shoved, sensors=sensors)
            rollouts = list(workers.map(run, seeds))
            failed = [seed for seed, rollout in zip(seeds, rollouts, strict=True) if not rollout.success]
            print(f"{name}: {summarise(rollouts)}; the first seeds that failed: {failed[:20]}")
        for name, count, some in (
            ("first look", count_first_look, seeds),
            ("staged", count_segments, seeds[::4]),
        ):
            n = sum(workers.map(partial(count, vision=vision), some), Counter[str]())
            print(f"{name}, {n['scenes']} scenes: sighted {n['sighted']} of {n['visible']},", end=" ")
            print(f"and {n['phantoms']} that were not in view")
    precision, recall = (n["right_pixels"] / max(n[key], 1) for key in ("labelled_pixels", "true_pixels"))
    print(f"staged pixels: precision {precision:.2%}, recall {recall:.2%}")


if __name__ == "__main__":
    typer.run(main)
