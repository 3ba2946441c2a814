"""Each feature through each interface that it has, on a small input and on one ten times as large."""

import tempfile
from pathlib import Path

from carryon.bench.stopwatch import Timed
from carryon.bench.timing import live, recorded
from carryon.clients.embeddings import fetch_embedding_model
from carryon.evaluation.suite import Options, Row, progress

VARIANTS = {
    "steps": live.steps,
    "planning": live.planning,
    "episode": recorded.one_episode,
    "episodes": recorded.many_episodes,
}


def run(options: Options) -> list[Row]:
    fetch_embedding_model()
    rows: list[Row] = []
    for variant in progress(options.chosen(VARIANTS), "timing"):
        pairs = list(zip(*(measure(options, variant, scale) for scale in (1, 10)), strict=True))
        rows += [_row(variant, f"{a.feature}, {a.interface}", [(a, b)]) for a, b in pairs]
        rows.append(_row(variant, "all", [pair for pair in pairs if pair[0].feature != "start the graph"]))
    return rows


def measure(options: Options, variant: str, scale: int) -> list[Timed]:
    with tempfile.TemporaryDirectory(prefix="carryon-bench-") as home:
        private = {"home": Path(home), "episodes": Path(home), "operator_timeout_s": 0.0}
        settings = options.settings.model_copy(update=private | {"scene": "lunch", "clock": "lockstep"})
        return list(VARIANTS[variant](settings, options.seed, scale))


def _row(variant: str, condition: str, pairs: list[tuple[Timed, Timed]]) -> Row:
    small, large = (sum(one.ms for one in side) for side in zip(*pairs, strict=True))
    inputs = " and ".join(one.size for one in pairs[0])
    figures = {"small_ms": small, "large_ms": large}
    return {"variant": variant, "condition": condition, "n": len(pairs), "inputs": inputs} | figures
