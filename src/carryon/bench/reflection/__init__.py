"""From the base skill through two rounds of reflection on LIBERO, each scored on fresh stored failures."""

import json
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from shutil import rmtree

from carryon.evaluation.evaluate import paired_test
from carryon.evaluation.suite import Journal, Options, Row, Sample, grouped, means, progress, rates
from carryon.evaluation.world_replays import WorldReplays
from carryon.evaluation.worlds import WorldChoice
from carryon.messages.recovery import Attempt
from carryon.sim.worlds.failures import KINDS, StoredFailure
from carryon.skills.library import BASE, Library, Version
from carryon.skills.reflection.cases import STORED_FAILURE, RecoveryCase
from carryon.skills.reflection.rounds import Round
from carryon.skills.reflection.search import Search

VARIANTS = ("base", "round-1", "round-2")
SEEN, UNSEEN = "seen objects", "unseen objects"
TASKS = {
    SEEN: "o0 s0 g1 o2 s1 s2 o4 s3 g4 o6 s4 s5 o8 s6 g8 s7 s8 s9",
    UNSEEN: "o1 o3 g2 o5 o7 g6 o9 g9",
}
"""All of LIBERO's tasks of one pick-and-place, by suite and number. No unseen object is practised on."""
SUITES = {"o": "libero:object", "s": "libero:spatial", "g": "libero:goal"}
DEFAULT_EPISODES, MAX_PRACTICE = 6, 24
_PRACTICE_OFFSET, _PRACTICE_STRIDE = 100_000, 5
_LEARNED = "learned"
"""In the journal, the condition of an entry that marks a finished round."""


class _Libero(ExitStack):
    """The suites as one world to replay in."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        choices = {key: WorldChoice(name, data=options.data) for key, name in SUITES.items()}
        self._suites = {k: self.enter_context(WorldReplays(c, options.settings)) for k, c in choices.items()}

    def failure(self, condition: str, seed: int) -> tuple[WorldReplays, StoredFailure, str]:
        """With its world and its target. Seeds in a row go through the kinds in one starting state."""
        tasks, (scene, kind) = TASKS[condition].split(), divmod(seed, len(KINDS))
        start, number = divmod(scene, len(tasks))
        suite = self._suites[tasks[number][0]]
        return suite, *suite.world.mishap(
            suite.description["tasks"][int(tasks[number][1])], start, KINDS[kind]
        )

    def can_replay(self, case: RecoveryCase) -> bool:
        return True

    def passes(self, case: RecoveryCase, version: Version, quickly: bool = False) -> bool:
        return next(s for s in self._suites.values() if s.can_replay(case)).passes(case, version, quickly)


def run(options: Options) -> list[Row]:
    """The library that it learns is left in the home, as `bench/reflection/skills`."""
    chosen, seeds = options.chosen(VARIANTS), options.seeds(DEFAULT_EPISODES)
    journal, folder = Journal("reflection", options), options.settings.home / "bench" / "reflection"
    if not journal.samples:
        rmtree(folder, ignore_errors=True)
        journal.add("base", _LEARNED, 0, {"result": BASE})
    (library := Library(folder)).start_from_base()
    with _Libero(options) as libero:
        for number in range(1, 1 + max(map(VARIANTS.index, chosen))):
            if journal.missing(VARIANTS[number], [_LEARNED], range(1)):
                _learn(
                    libero, library, options.seed + number * _PRACTICE_OFFSET, min(len(seeds), MAX_PRACTICE)
                )
                journal.add(VARIANTS[number], _LEARNED, 0, {"result": library.current().number})
        learned = {s["variant"]: s["result"] for s in journal.samples if s["condition"] == _LEARNED}
        for condition, seed in progress([(c, seed) for c in TASKS for seed in seeds], "reflection"):
            if names := [
                name for name in chosen if journal.missing(name, [condition], range(seed, seed + 1))
            ]:
                suite, failure, target = libero.failure(condition, seed)
                for name in names:
                    facts = {
                        "task": failure["task"],
                        "kind": KINDS[seed % len(KINDS)],
                        "version": learned[name],
                    }
                    sample = suite.play(failure, target, library.version(learned[name]))
                    journal.add(name, condition, seed, sample | facts)
    groups = list(grouped([sample for sample in journal.finish() if sample["condition"] != _LEARNED]))
    base = {row["condition"]: group for row, group in groups if row["variant"] == "base"}
    return [_row(row, group, base.get(row["condition"]), options) for row, group in groups]


def _row(row: Row, group: list[Sample], base: list[Sample] | None, options: Options) -> Row:
    row |= rates(group, "success", "contact") | means(group, "steps")
    row |= {"version": group[0]["version"], "shield": options.settings.shield}
    if base and base is not group and (failed := sum(not sample["success"] for sample in base)):
        test = paired_test([s["success"] for s in base], [s["success"] for s in group])
        repaired, spoiled = test["only_second"], test["only_first"]
        row |= {"repaired": repaired, "spoiled": spoiled, "failures_removed": (repaired - spoiled) / failed}
        row["p"] = test["p"]
    return row


def _learn(libero: _Libero, library: Library, first: int, size: int) -> None:
    cases = []
    with tempfile.TemporaryDirectory(prefix="carryon-practice-") as folder:
        for seed in progress(range(first, first + size * _PRACTICE_STRIDE, _PRACTICE_STRIDE), "practice"):
            suite, failure, target = libero.failure(SEEN, seed)
            sample = suite.play(failure, target, library.current())
            (path := Path(folder, str(seed))).mkdir()
            (path / STORED_FAILURE).write_text(json.dumps(failure))
            attempts = tuple(Attempt(**attempt) for attempt in sample["attempts"]) or (
                Attempt(target=target),
            )
            cases.append(
                RecoveryCase(f"practice-{seed}", path, sample["success"], sample["reason"], attempts)
            )
        for version in Round(library, cases, libero, "search").run(Search(libero)):
            print(version.summary, file=sys.stderr)
