"""The recorded recoveries that one round of reflection looks at."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from carryon.episodes.listing import find_episodes
from carryon.episodes.reader import DamagedError, Episode
from carryon.messages.recovery import Attempt
from carryon.skills.library import Library
from carryon.skills.schema import scopes_of

MAX_FAILURES, MAX_SUCCESSES = 3, 2
"""For each object, in one round."""
STORED_FAILURE = "stored_failure.json"
"""In an episode of an outside world: the state in which recovery began. Only a replay opens it."""


@dataclass(frozen=True)
class RecoveryCase:
    """An episode's last object that recovery went for."""

    id: str
    path: Path
    succeeded: bool
    reason: str
    attempts: tuple[Attempt, ...]

    @property
    def target(self) -> str:
        return self.attempts[0].target

    @property
    def shape(self) -> str:
        """Empty if the object was never seen."""
        return next((attempt.shape for attempt in self.attempts if attempt.shape), "")

    @property
    def scopes(self) -> tuple[str, str, str]:
        return scopes_of(self.target, self.shape)


def read_cases(paths: Sequence[Path], warn: Callable[[str], None]) -> list[RecoveryCase]:
    """Newest first. An operator's label prevails over the judge's verdict."""
    cases = []
    for summary in find_episodes(paths, warn):
        judged = summary.outcome in ("succeeded", "failed", "needs_human")
        # `carryon eval` cancels a task as soon as the world's own check holds, or its time is up.
        judged |= summary.outcome == "canceled" and bool(summary.labelled)
        evaluated = Path(summary.path, STORED_FAILURE).is_file()
        if not summary.recoveries or not (judged or evaluated):
            continue
        try:
            (episode := Episode(summary.path)).verify(pictures=False)
            status = episode.status
        except DamagedError as error:
            warn(f"Passed over: {error}")
            continue
        if status and status.attempts:
            attempts = tuple(a for a in status.attempts if a.target == status.attempts[-1].target)
            succeeded = summary.outcome == "succeeded" or not (judged or attempts[-1].failure)
            cases.append(
                RecoveryCase(summary.task_id, Path(summary.path), succeeded, status.reason, attempts)
            )
    return sorted(cases, key=lambda case: case.id, reverse=True)


def unresolved(cases: Sequence[RecoveryCase], library: Library) -> list[RecoveryCase]:
    """The failures that no proposal has answered yet."""
    answered = {id for version in library.versions() for r in version.revisions for id in r.episodes}
    return _few_an_object((c for c in cases if not c.succeeded and c.id not in answered), MAX_FAILURES)


def earlier_successes(cases: Sequence[RecoveryCase]) -> list[RecoveryCase]:
    """Those with least clearance come first, as a revision is likeliest to change them."""
    successes = sorted((c for c in cases if c.succeeded), key=lambda case: case.attempts[0].clearance)
    return _few_an_object(successes, MAX_SUCCESSES)


def _few_an_object(cases: Iterable[RecoveryCase], most: int) -> list[RecoveryCase]:
    counts, chosen = Counter[str](), []
    for case in cases:
        counts[case.target] += 1
        chosen += [case] * (counts[case.target] <= most)
    return chosen
