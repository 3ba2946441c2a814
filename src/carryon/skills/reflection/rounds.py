"""One round: proposals for the unresolved failures, each of which a replay or a person must accept."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from carryon.skills.library import Library, Replay, Revision, Standing, Version
from carryon.skills.reflection.cases import RecoveryCase, earlier_successes, unresolved
from carryon.skills.schema import EVERYTHING

Proposer = Callable[[Sequence[RecoveryCase], Version], list[Revision]]


class Replayer(Protocol):
    def can_replay(self, case: RecoveryCase) -> bool: ...

    def passes(self, case: RecoveryCase, version: Version, quickly: bool = False) -> bool:
        """A quick replay may cut corners: it serves the search, and never the gate."""


@dataclass
class Round:
    library: Library
    cases: Sequence[RecoveryCase]
    replayer: Replayer
    author: str

    def run(self, *proposers: Proposer) -> Iterator[Version]:
        """Each proposal as the library keeps it: accepted, refused or pending."""
        if failures := unresolved(self.cases, self.library):
            for propose in proposers:
                for revision in propose(failures, self.library.current()):
                    yield from self.submit(revision)

    def submit(self, revision: Revision) -> Iterator[Version]:
        """One that helps some objects and harms others is tried again for just the former."""
        failures = [c for c in self.cases if c.id in revision.episodes and self.replayer.can_replay(c)]
        if not failures:
            yield self._keep(revision, "pending", "There is nothing to replay, so a person must accept it.")
            return
        old = self.library.current()
        new = old.model_copy(update={"rules": old.revised([revision])})
        replays = [
            Replay(episode=c.id, before=self.replayer.passes(c, old), after=self.replayer.passes(c, new))
            for c in failures
        ]
        helped = [
            case for case, replay in zip(failures, replays, strict=True) if replay.after > bool(replay.before)
        ]
        if sum(replay.after - bool(replay.before) for replay in replays) <= 0:
            yield self._keep(revision, "refused", "The replayed failures do not improve.", replays)
            return
        in_scope = [c for c in self.cases if revision.scope in c.scopes and self.replayer.can_replay(c)]
        harmed = []
        for case in (successes := earlier_successes(in_scope)):
            after = self.replayer.passes(case, new)
            before = None if after else self.replayer.passes(case, old)
            replays.append(Replay(episode=case.id, before=before, after=after))
            harmed += [case] * bool(before)
        gain = f"Replayed, it repairs {len(helped)} of {len(failures)} failures"
        if not harmed:
            yield self._keep(
                revision, "accepted", f"{gain}, and spoils none of {len(successes)} successes.", replays
            )
            return
        yield self._keep(
            revision, "refused", f"{gain}, but spoils {len(harmed)} of {len(successes)} successes.", replays
        )
        for narrower in _narrowed(revision, helped):
            yield from self.submit(narrower)

    def _keep(
        self, revision: Revision, standing: Standing, note: str, replays: Sequence[Replay] = ()
    ) -> Version:
        facts = {"standing": standing, "note": note, "replays": replays}
        return self.library.add([revision], origin="reflection", author=self.author, **facts)


def _narrowed(revision: Revision, helped: Sequence[RecoveryCase]) -> Iterator[Revision]:
    """From all objects to shapes, and from a shape to objects."""
    scopes: dict[str, list[str]] = {}
    for case in helped:
        _, shape, own = case.scopes
        scopes.setdefault(shape if revision.scope == EVERYTHING and case.shape else own, []).append(case.id)
    for scope, episodes in scopes.items():
        if scope != revision.scope:
            yield revision.model_copy(update={"scope": scope, "episodes": tuple(episodes)})
