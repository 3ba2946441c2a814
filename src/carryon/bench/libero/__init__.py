"""LIBERO-Object through the graph: as it is, with the object lost after the lift, and with an obstacle."""

import tempfile
from pathlib import Path
from shutil import rmtree

from carryon.bench.libero.link import running_libero
from carryon.bench.libero.rig import TASKS, Harness, is_scripted, libero_graph, play, write_scene
from carryon.config.rig import rig_for
from carryon.episodes.reader import Episode
from carryon.errors import CarryOnError
from carryon.evaluation.suite import Journal, Options, Row, grouped, means, progress, rates

CONDITIONS = ("nominal", "displaced", "obstacle")
VARIANTS = {
    "none": (Harness("none"), CONDITIONS),
    "prefix": (Harness("prefix"), ("obstacle",)),
    "base": (Harness("full", base_skill=True), ("displaced",)),
    "full": (Harness("full"), CONDITIONS),
}
DEFAULT_EPISODES = TASKS


def run(options: Options) -> list[Row]:
    settings, variants = options.settings, options.chosen(VARIANTS)
    if options.data is None:
        raise CarryOnError(
            "Give the folder of LIBERO's own Python environment as --data: see docs/libero.md."
        )
    journal, scripted = Journal("libero", options), is_scripted(settings)
    with (
        tempfile.TemporaryDirectory(prefix="carryon-libero-") as folder,
        running_libero(options.data, Path(folder), smooth=not scripted) as link,
    ):
        scene = write_scene(link, Path(folder))
        for name in variants:
            harness, conditions = VARIANTS[name]
            missing = journal.missing(name, conditions, options.seeds(DEFAULT_EPISODES))
            if not missing:
                continue
            missing.sort(key=lambda episode: episode[1] % TASKS)  # a task takes seconds to load
            with libero_graph(settings, link, scene, harness) as graph:
                for condition, seed in progress(missing, f"libero {name}"):
                    sample, episode = play(graph, link, harness, condition, seed)
                    journal.add(name, condition, seed, sample, Episode(episode))
                    if not settings.episodes:
                        rmtree(episode)
    policy = "scripted, told the starting poses" if scripted else rig_for(settings).policy.backend
    return [
        row
        | {"policy": policy}
        | rates(group, "success", "safe_success", "violation", "reported_success")
        | means(group, "steps", "shield_interventions", "recoveries")
        for row, group in grouped(journal.finish())
    ]
