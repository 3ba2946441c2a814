"""From the base skill through two rounds of reflection, each scored on failures that it has not seen."""

import sys
import tempfile
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from shutil import rmtree

from carryon.bench.recovery import make_trial, measure
from carryon.bench.recovery.states import kind_of
from carryon.evaluation.closed_loop import Trial, Variant, run_trials
from carryon.evaluation.recovery_replays import SimulatedReplays
from carryon.evaluation.suite import Journal, Options, Row, Sample, grouped, means, rates
from carryon.sim.objects import GRASPABLE
from carryon.skills.library import BASE, Library, Version
from carryon.skills.reflection.cases import read_cases
from carryon.skills.reflection.measurements import propose
from carryon.skills.reflection.rounds import Round

VARIANTS = ("base", "round-1", "round-2")
SEEN, UNSEEN = "seen objects", "unseen objects"
HELD_OUT = ("banana", "cheese", "cup")
"""No episode that is reflected on has one of these as its target."""
DEFAULT_EPISODES = 8
PRACTICE_OFFSET, MAX_PRACTICE = 100_000, 32
PRACTICE, PRACTISED = "practice", ("against a wall", "against an object", "outside")
"""The kinds that are reflected on: the base skill seldom fails in the others. Scoring has all kinds."""
_LEARNED = "learned"
"""In the journal, the condition of an entry that marks a finished round."""


def run(options: Options) -> list[Row]:
    """The library that it learns is left in the home, as `bench/reflection/skills`."""
    chosen, seeds = options.chosen(VARIANTS), options.seeds(DEFAULT_EPISODES)
    journal, folder = Journal("reflection", options), options.settings.home / "bench" / "reflection"
    if not journal.samples:
        rmtree(folder, ignore_errors=True)
        journal.add("base", _LEARNED, 0, {"result": BASE})
    (library := Library(folder)).start_from_base()
    for number in range(1, 1 + max(map(VARIANTS.index, chosen))):
        if journal.missing(VARIANTS[number], [_LEARNED], range(1)):
            _learn(options, library, number, min(4 * len(seeds), MAX_PRACTICE))
            journal.add(VARIANTS[number], _LEARNED, 0, {"result": library.current().number})
    rmtree(folder / "episodes", ignore_errors=True)
    learned = {s["variant"]: s["result"] for s in journal.samples if s["condition"] == _LEARNED}
    for name in chosen:
        _score(options, journal, library.version(learned.get(name, BASE)), name, seeds)
    samples = [sample for sample in journal.finish() if sample["condition"] != _LEARNED]
    rows = [
        row | rates(group, "success", "violation") | means(group, "tokens") | {"version": group[0]["version"]}
        for row, group in grouped(samples)
    ]
    failed = {row["condition"]: 1 - row["success"] for row in rows if row["variant"] == "base"}
    for row in rows:
        if row["variant"] != "base" and failed.get(row["condition"]):
            row["failures_removed"] = 1 - (1 - row["success"]) / failed[row["condition"]]
    return rows


def _trial(condition: str, first: int, seed: int) -> Trial:
    """The stored failures from `first` on that fit the condition, counted by `seed`."""
    fitting = (s for s in count(first) if _fits(condition, s))
    return make_trial("stored", next(islice(fitting, seed - first, None)))


def _fits(condition: str, seed: int) -> bool:
    held_out = GRASPABLE[seed % len(GRASPABLE)] in HELD_OUT
    return held_out == (condition == UNSEEN) and (condition != PRACTICE or kind_of(seed) in PRACTISED)


def _play(options: Options, home: Path, name: str, conditions: list[str], seeds: range) -> list[Sample]:
    variants = {name: Variant(shield="full", recovery=True, settings={"home": home})}
    options = replace(options, variants=(name,), evidence=None if options.evidence is None else [])
    return run_trials(
        "reflection-part",
        options,
        variants,
        conditions,
        seeds,
        lambda c, s: _trial(c, seeds.start, s),
        measure,
    )


def _learn(options: Options, library: Library, number: int, size: int) -> None:
    first, episodes = options.seed + number * PRACTICE_OFFSET, library.folder.with_name("episodes")
    keeping = replace(
        options, settings=options.settings.model_copy(update={"episodes": episodes}), evidence=None
    )
    _play(keeping, library.folder.parent, f"practice {number}", [PRACTICE], range(first, first + size))
    with SimulatedReplays(options.settings) as replays:
        for version in Round(library, read_cases([episodes], _say), replays, "measurements").run(propose):
            _say(version.summary)


def _score(options: Options, journal: Journal, version: Version, name: str, seeds: range) -> None:
    """A round that changed nothing has the outcomes of the one before."""
    if not (missing := journal.missing(name, [SEEN, UNSEEN], seeds)):
        return
    known = [sample for sample in journal.samples if sample.get("version") == version.number]
    if len(known) < 2 * len(seeds):
        with tempfile.TemporaryDirectory() as home:
            Library(Path(home)).add((), origin="edit", rules=version.rules)
            known = _play(options, Path(home), name, [SEEN, UNSEEN], seeds)
    outcomes = {(sample["condition"], sample["seed"]): sample for sample in known}
    for key in missing:
        journal.add(name, *key, outcomes[key] | {"variant": name, "version": version.number})


def _say(text: str) -> None:
    print(text, file=sys.stderr)
