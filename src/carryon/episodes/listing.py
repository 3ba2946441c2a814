"""Finds and filters episodes by their root attributes alone, so that thousands take a moment."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from carryon.episodes.folders import size_on_disk
from carryon.episodes.format import read_attributes
from carryon.episodes.labels import read_labels
from carryon.errors import CarryOnError, unknown_choice
from carryon.memory.user_names import user_key

OUTCOMES = ("succeeded", "failed", "faulted", "canceled", "rejected", "needs_human", "incomplete", "void")
_NO_FAILURE = ("", "done", "question", "declined", "shadow")


@dataclass(frozen=True)
class EpisodeSummary:
    path: str
    task_id: str
    outcome: str
    code: str
    failures: tuple[str, ...]
    """What was recovered from, and what ended the task."""
    objects: tuple[str, ...]
    user: str
    text: str
    steps: int
    shield_interventions: int
    recoveries: int
    dropped: int
    """Steps, and pictures of steps, that were not recorded."""
    labelled: bool
    """The outcome is an operator's word."""
    size: int
    """Bytes on the disk."""


def summarise(path: Path) -> EpisodeSummary:
    attributes, labels = read_attributes(path), read_labels(path)
    success = labels.get("success")
    try:
        status = attributes.get("status") or {}
        request, code = status.get("request", {}), status.get("code", "")
        outcome, failures = status.get("state", ""), [*attributes.get("failures", ())]
        if code not in _NO_FAILURE:
            failures.append(code)
        if labels.get("contact") and "collision" not in failures:
            failures.append("collision")
        if labels.get("void"):
            outcome = "void"
        elif not attributes["complete"]:
            outcome = "incomplete"
        elif isinstance(success, bool) and success != (outcome == "succeeded"):
            outcome = "succeeded" if success else "failed"
            failures.append("misjudged")
        jobs = (request, *status.get("subtasks", ()))
        names = (job.get(role) for job in jobs for role in ("target", "destination"))
        return EpisodeSummary(
            path=str(path),
            task_id=request.get("task_id", path.stem),
            outcome=outcome,
            code=code,
            failures=tuple(failures),
            objects=tuple(dict.fromkeys(filter(None, names))),
            user=request.get("user", ""),
            text=request.get("text", ""),
            steps=attributes["steps"],
            shield_interventions=status.get("shield_interventions", 0),
            recoveries=status.get("recoveries", 0),
            dropped=attributes.get("dropped_steps", 0) + attributes.get("dropped_frames", 0),
            labelled=isinstance(success, bool),
            size=attributes.get("size") or size_on_disk(path),
        )
    except (AttributeError, TypeError) as error:
        raise CarryOnError(f"{path} is damaged: its attributes are not as the format has them.") from error


def find_episodes(paths: Sequence[Path], warn: Callable[[str], None]) -> list[EpisodeSummary]:
    """Each path is an episode or a folder of them. In a folder, one that doesn't open is passed over."""
    found: dict[Path, EpisodeSummary] = {}
    for path in paths:
        if not path.is_dir():
            raise CarryOnError(f"{path} is neither an episode nor a folder.")
        if (path / ".zattrs").exists():
            found[path.resolve()] = summarise(path)
            continue
        for episode in sorted(path.glob("[!.]*.zarr")):
            try:
                found[episode.resolve()] = summarise(episode)
            except (CarryOnError, OSError) as error:
                warn(f"Passed over: {error}")
    return list(found.values())


def collided(summary: EpisodeSummary) -> bool:
    """By an operator's label or the simulator's truth, which the first episodes have only as an array."""
    if "collision" in summary.failures:
        return True
    if "failures" in read_attributes(Path(summary.path)):
        return False
    from carryon.episodes.reader import Episode

    episode = Episode(summary.path)
    return bool("truth" in episode and episode["truth/collided"].any())


@dataclass(frozen=True)
class Filter:
    """An episode must meet every field that is set, and one value of each."""

    outcomes: Sequence[str] = ()
    objects: Sequence[str] = ()
    failures: Sequence[str] = ()
    users: Sequence[str] = ()
    shielded: bool | None = None
    recovered: bool | None = None

    def __str__(self) -> str:
        given = {name: value for name, value in vars(self).items() if value or value is False}
        return "; ".join(f"{k}: {v if isinstance(v, bool) else ', '.join(v)}" for k, v in given.items())

    def apply(self, summaries: Sequence[EpisodeSummary]) -> list[EpisodeSummary]:
        from carryon.world.catalogue import plain

        _require_known("outcome", self.outcomes, set(OUTCOMES))
        if self.failures:
            _require_known("failure", self.failures, _failure_kinds().union(*(s.failures for s in summaries)))
        objects, users = set(map(plain, self.objects)), set(map(user_key, self.users))
        return [
            summary
            for summary in summaries
            if (not self.outcomes or summary.outcome in self.outcomes)
            and (not objects or objects.intersection(summary.objects))
            and (not users or user_key(summary.user) in users)
            and self.shielded in (None, summary.shield_interventions > 0)
            and self.recovered in (None, summary.recoveries > 0)
            and (not self.failures or self._has_failure(summary))
        ]

    def _has_failure(self, summary: EpisodeSummary) -> bool:
        named = not set(self.failures).isdisjoint(summary.failures)
        return named or ("collision" in self.failures and collided(summary))


def _failure_kinds() -> set[str]:
    from carryon.messages.recovery import Failure
    from carryon.messages.tasks import ResultCode

    return {*get_args(ResultCode), *get_args(Failure), "collision", "misjudged"}.difference(_NO_FAILURE)


def _require_known(kind: str, names: Sequence[str], choices: set[str]) -> None:
    for name in names:
        if name not in choices:
            raise CarryOnError(unknown_choice(kind, name, choices))
