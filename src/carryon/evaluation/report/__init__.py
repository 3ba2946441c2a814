"""One HTML page for a benchmark's run. It holds its plots and videos, and asks the network for nothing."""

import base64
import os
import platform
import shlex
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from carryon.atomic_files import atomic_output
from carryon.episodes.provenance import provenance
from carryon.evaluation.failures import failure_of
from carryon.evaluation.report.figures import figure, plots
from carryon.evaluation.suite import Options, Row, Sample

_MAX_SEEDS, _MAX_TEXT = 12, 400
_SHOWN_ELSEWHERE = ("variant", "failure", "replay", "task_id", "wall_s", "memory_mb")


def write_report(suite: str, options: Options, rows: Sequence[Row]) -> Path:
    """Into `bench` in the home. `options.evidence` holds the samples, if the suite has any."""
    path = options.settings.home / "bench" / f"{suite}-{datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}.html"
    versions = provenance(options.settings)["versions"]
    render_report(path, suite, _command(suite, options), versions, rows, options.evidence or [])
    return path


def render_report(
    path: Path,
    title: str,
    command: str,
    versions: dict[str, Any],
    rows: Sequence[Row],
    samples: Sequence[Sample],
    note: str = "",
    comparisons: Sequence[Row] = (),
) -> None:
    """The samples' replays move into the page."""
    metrics = [key for key in dict.fromkeys(key for row in rows for key in row) if not key.endswith("_ci")]
    figures = [{key: figure(row, key, samples) for key in metrics} for row in rows]
    templates = Environment(loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined)
    page = templates.get_template("page.html").render(
        suite=title,
        command=command,
        note=note,
        when=f"{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}",
        machine=f"{os.cpu_count()} cores, {platform.machine()}",
        versions=versions,
        metrics=metrics,
        figures=figures,
        variants=list(dict.fromkeys(str(row.get("variant", "")) for row in rows)),
        plots=plots(figures),
        samples=len(samples),
        failures=_failures(samples),
        comparisons=comparisons,
    )
    with atomic_output(path, overwrite=True) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")
    for sample in samples:
        if "replay" in sample:
            Path(sample["replay"]).unlink(missing_ok=True)


def _command(suite: str, options: Options) -> str:
    given: list[tuple[str, object]] = [("--seed", options.seed), ("--episodes", options.episodes)]
    given += [("--variant", variant) for variant in options.variants]
    given += [("--data", options.data), ("--rig", options.settings.rig)]
    words = [str(word) for pair in given if pair[1] is not None for word in pair]
    return shlex.join(["carryon", "bench", suite, *words])


def _failures(samples: Sequence[Sample]) -> list[dict[str, Any]]:
    """Each variant's kinds of failure, the commonest first, with one example."""
    kinds: dict[tuple[str, str], list[Sample]] = defaultdict(list)
    for sample in samples:
        if kind := failure_of(sample):
            kinds[sample["variant"], kind].append(sample)
    found = []
    for (variant, kind), group in sorted(kinds.items(), key=lambda item: -len(item[1])):
        example = next((sample for sample in group if Path(sample.get("replay", "")).is_file()), None)
        facts = {key: value for key, value in (example or group[0]).items() if key not in _SHOWN_ELSEWHERE}
        cases = [f"{sample['condition']} {sample.get('seed', '')}".strip() for sample in group]
        found.append(
            {
                "variant": variant,
                "kind": kind,
                "count": len(group),
                "of": sum(sample["variant"] == variant for sample in samples),
                "video": example and base64.b64encode(Path(example["replay"]).read_bytes()).decode(),
                "facts": {key: figure(facts, key).text[:_MAX_TEXT] for key in facts if facts[key] != ""},
                "cases": ", ".join(cases[:_MAX_SEEDS]) + ", …" * (len(cases) > _MAX_SEEDS),
            }
        )
    return found
