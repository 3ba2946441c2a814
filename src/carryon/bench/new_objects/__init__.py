"""Can the segmenter find a thing that it was never trained on, from one picture, at its first look?"""

import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from carryon.bench.new_objects.staging import look_at, reference_picture, table
from carryon.config.rig import rig_for
from carryon.evaluation.suite import Journal, Options, Row, Sample, grouped, means, progress, rates
from carryon.nodes.segmenter.public import TrackingSegmenter, sight, tracking_segmenter
from carryon.world.catalogue import Catalogue, Item, load_catalogue

LIGHTS = {"same-light": (1.0, 1.0, 1.0), "other-light": (0.85, 0.75, 0.65)}
"""The RGB gains of the light in which the reference picture was taken: the rig's, or a dim, warm one."""
DEFAULT_EPISODES = 100
_OWN = 0.075
"""No part of a thing is farther from its middle, and no other object is as near."""


def run(options: Options) -> list[Row]:
    journal, rig = Journal("new-objects", options), rig_for(options.settings)

    @cache
    def segmenter(variant: str, name: str) -> TrackingSegmenter:
        """For the household's catalogue and this one thing, so that no rival picture helps it."""
        new = Item(name=name, images=(Path("reference.png"),))
        catalogue = Catalogue(objects=(*load_catalogue("household").objects, new))
        with tempfile.TemporaryDirectory() as folder:
            lit = np.asarray(reference_picture(name)) * LIGHTS[variant]
            Image.fromarray(lit.astype(np.uint8)).save(Path(folder, "reference.png"))
            return tracking_segmenter(catalogue, Path(folder), rig, wait=True)

    for variant in options.chosen(LIGHTS):
        missing = journal.missing(variant, ("present", "absent"), options.seeds(DEFAULT_EPISODES))
        for trial, (condition, seed) in enumerate(progress(missing, f"new-objects {variant}"), 1):
            world, name = table(seed, condition == "present")
            frames, state = look_at(world, seed, trial)
            chosen, started = segmenter(variant, name), time.process_time()
            masks = chosen.segment(frames, state)
            assert masks
            sample: Sample = {"thing": name, "cpu_s": time.process_time() - started}
            seen, found = sight(frames, masks).find(name), False
            if seen and condition == "present":
                distances = np.linalg.norm(seen.points[:, :2] - world.obstacles[0].position[:2], axis=1)
                found = bool((distances < _OWN).mean() > 0.95)
            sample |= {"found": found, "false_sighting": bool(seen) and not found}
            sample["right"] = found if condition == "present" else not seen
            journal.add(variant, condition, seed, sample)
    return [
        row | rates(group, "found", "false_sighting") | means(group, "cpu_s")
        for row, group in grouped(journal.finish())
    ]
