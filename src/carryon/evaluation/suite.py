"""What all suites share: their options, a journal to resume from, and rows with intervals."""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any, TypeVar

from rich.console import Console
from rich.progress import track
from scipy.stats import binomtest

from carryon.config.settings import Settings
from carryon.episodes.provenance import provenance
from carryon.errors import CarryOnError, unknown_choice
from carryon.evaluation.failures import keep_replay

if TYPE_CHECKING:
    from carryon.episodes.reader import Episode

Row = dict[str, Any]
"""`variant`, `condition`, `n` and the suite's metrics."""
Sample = dict[str, Any]
"""One episode's measurements, with its `variant`, `condition` and `seed`."""
Item = TypeVar("Item")


@dataclass(frozen=True)
class Options:
    settings: Settings
    seed: int = 0
    episodes: int | None = None
    """For each condition. None is the suite's default size."""
    variants: tuple[str, ...] = ()
    data: Path | None = None
    evidence: list[Sample] | None = field(default=None, repr=False)
    """Gathers the samples for a report. Without it, no replays are drawn."""
    details: dict[str, Any] = field(default_factory=dict, repr=False)
    """Gathers what a suite adds to the JSON output, beside its rows."""

    def keep(self, samples: Iterable[Sample]) -> None:
        """A journal does this by itself."""
        if self.evidence is not None:
            self.evidence.extend(samples)

    def seeds(self, default: int) -> range:
        return range(self.seed, self.seed + (self.episodes or default))

    def chosen(self, variants: Collection[str]) -> list[str]:
        """The variants asked for, or else all."""
        for variant in self.variants:
            if variant not in variants:
                raise CarryOnError(unknown_choice("variant", variant, variants))
        return list(dict.fromkeys(self.variants or variants))


class Journal:
    """The samples so far. The same command, on the same code, picks an interrupted run up from here."""

    def __init__(self, suite: str, options: Options) -> None:
        self._options = options
        identity = f"{options!r} {provenance(options.settings)['versions']}"
        name = f"{suite}-{hashlib.sha256(identity.encode()).hexdigest()[:12]}.jsonl"
        self._path = options.settings.home / "bench" / name
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch()
        *lines, _cut_short = self._path.read_text().split("\n")
        self.samples: list[Sample] = [json.loads(line) for line in lines]
        self._path.write_text("".join(f"{line}\n" for line in lines))

    def missing(self, variant: str, conditions: Iterable[str], seeds: range) -> list[tuple[str, int]]:
        done = {
            (sample["condition"], sample["seed"]) for sample in self.samples if sample["variant"] == variant
        }
        return [(c, seed) for seed in seeds for c in conditions if (c, seed) not in done]

    def add(
        self,
        variant: str,
        condition: str,
        seed: int,
        measured: Mapping[str, Any],
        episode: "Episode | None" = None,
    ) -> None:
        """If the sample is the first of its kind of failure, the report gets a replay of `episode`."""
        sample = {"variant": variant, "condition": condition, "seed": seed, **measured}
        if episode and self._options.evidence is not None:
            sample |= keep_replay(sample, self.samples, episode, self._path.parent / "replays")
        self.samples.append(sample)
        with self._path.open("a") as file:
            file.write(json.dumps(self.samples[-1]) + "\n")

    def finish(self) -> list[Sample]:
        """Sets the journal aside, so that the next run measures anew."""
        self._path.replace(self._path.with_suffix(".done.jsonl"))
        self._options.keep(self.samples)
        return self.samples


def progress(items: Sequence[Item], label: str) -> Iterator[Item]:
    """Shows progress on standard error: a bar on a terminal, else a line for each tenth."""
    console = Console(stderr=True)
    for done, item in enumerate(track(items, label, console=console, disable=not console.is_terminal), 1):
        yield item
        if not console.is_terminal and done * 10 // len(items) > (done - 1) * 10 // len(items):
            console.print(f"{label}: {done}/{len(items)}", markup=False)


def grouped(samples: Sequence[Sample]) -> Iterator[tuple[Row, list[Sample]]]:
    """The start of a row for each variant's conditions and for its `all`, with that row's samples."""
    for variant in dict.fromkeys(sample["variant"] for sample in samples):
        own = [sample for sample in samples if sample["variant"] == variant]
        for condition in dict.fromkeys([*(sample["condition"] for sample in own), "all"]):
            group = [sample for sample in own if condition in ("all", sample["condition"])]
            yield {"variant": variant, "condition": condition, "n": len(group)}, group


def rates(samples: Sequence[Sample], *metrics: str) -> Row:
    """Each metric's rate, and its 95% Wilson interval under `<metric>_ci`."""
    row: Row = {}
    for metric in metrics:
        count = sum(bool(sample[metric]) for sample in samples)
        low, high = binomtest(count, len(samples)).proportion_ci(method="wilson")
        row |= {metric: count / len(samples), f"{metric}_ci": [round(float(low), 4), round(float(high), 4)]}
    return row


def means(samples: Sequence[Sample], *metrics: str) -> Row:
    return {metric: fmean(sample[metric] for sample in samples) for metric in metrics}
