"""The default proposer: differential evolution over the skill's values and strategies, scored by replay."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import Bounds, differential_evolution

from carryon.conventions import Floats
from carryon.skills.library import Revision, Version
from carryon.skills.reflection.cases import RecoveryCase
from carryon.skills.reflection.rounds import Replayer
from carryon.skills.schema import EVERYTHING, Changes, Skill, Value

_FIELDS: dict[str, Any] = {
    name: field for name, field in Skill.model_json_schema()["properties"].items() if name != "reground"
}
"""Only a person turns on what costs tokens."""
_ALLOWANCES = np.array(
    [f["type"] != "string" and f["default"] == f.get("minimum", False) for f in _FIELDS.values()]
)
"""What the base skill has none of, such as retries or leaning. More of it adds options, and takes none."""
_POPULATION, _MUTATED, _SPREAD = 6, 0.25, 0.25
_BEHIND = 2
"""A candidate that has repaired so many failures fewer than the best is replayed no further."""


@dataclass
class Search:
    replayer: Replayer
    generations: int = 2

    def __call__(self, failures: Sequence[RecoveryCase], version: Version) -> list[Revision]:
        """The candidate that repairs most, and of those the one that changes the values least."""
        if not (failures := [case for case in failures if self.replayer.can_replay(case)]):
            return []
        skill, random = version.skill(), np.random.default_rng(version.number)
        present = np.array([_encode(field, getattr(skill, name)) for name, field in _FIELDS.items()])
        causes = {f"{case.target}: {case.attempts[-1].failure or 'not placed'}" for case in failures}
        facts = {"reason": "; ".join(sorted(causes))[:2000], "episodes": tuple(case.id for case in failures)}

        def revisions(point: Floats) -> list[Revision]:
            values = {
                name: _decode(field, share)
                for (name, field), share in zip(_FIELDS.items(), point, strict=True)
            }
            changes: Changes = {
                name: value for name, value in values.items() if value != getattr(skill, name)
            }
            return (
                [Revision.model_validate({"scope": EVERYTHING, "changes": changes, **facts})]
                if changes
                else []
            )

        def costs(points: Floats, /) -> Any:
            versions = [version.model_copy(update={"rules": version.revised(revisions(p))}) for p in points.T]
            repaired = np.zeros(len(versions))
            for case in failures:  # the outer loop, as a world is slow to load
                for index in np.flatnonzero(repaired > repaired.max() - _BEHIND):
                    repaired[index] += self.replayer.passes(case, versions[index], quickly=True)
            return np.asarray(np.abs(points.T - present)[:, ~_ALLOWANCES].mean(1) - repaired)

        mutations = random.normal(0, _SPREAD, (_POPULATION, len(present)))
        mutations[1:] *= random.uniform(size=mutations[1:].shape) < _MUTATED
        mutations[0] = 0
        best = differential_evolution(
            costs,
            Bounds(np.zeros_like(present), np.ones_like(present)),
            init=(np.where(_ALLOWANCES, 1.0, present) + mutations).clip(0, 1),
            maxiter=self.generations - 1,
            seed=random,
            polish=False,
            vectorized=True,
            updating="deferred",
        )
        return revisions(best.x)


def _choices(field: dict[str, Any]) -> Sequence[Value]:
    """Empty for a real number."""
    if field["type"] == "integer":
        return range(field["minimum"], field["maximum"] + 1)
    return [False, True] if field["type"] == "boolean" else list(field.get("enum", ()))


def _encode(field: dict[str, Any], value: Any) -> float:
    """As a share of its range."""
    if choices := _choices(field):
        return (choices.index(value) + 0.5) / len(choices)
    return float((value - field["minimum"]) / (field["maximum"] - field["minimum"]))


def _decode(field: dict[str, Any], share: float) -> Value:
    if choices := _choices(field):
        return choices[min(int(share * len(choices)), len(choices) - 1)]
    return round(float(field["minimum"] + share * (field["maximum"] - field["minimum"])), 3)
