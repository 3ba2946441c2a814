"""Tells a task's things from others of the same name."""

from dataclasses import replace
from typing import Protocol

import numpy as np

from carryon.messages.perception import Masks, Sightings
from carryon.messages.rig import State


class Job(Protocol):
    """A subtask, or the directive that carries it out."""

    @property
    def target(self) -> str: ...
    @property
    def target_id(self) -> int: ...
    @property
    def destination(self) -> str: ...
    @property
    def destination_id(self) -> int: ...


def sightings_for(job: Job | None, sightings: Sightings | None, state: State) -> Sightings | None:
    """Makes `find` give the job's own things. Where it names no id, that is the one nearest to the tool."""
    if not (job and sightings and any(each.id for each in sightings.objects)):
        return sightings
    tool = state.T_base_tool[:3, 3]
    nearest_first = sorted(
        sightings.objects, key=lambda each: np.linalg.norm(each.points - tool, axis=1).min()
    )
    return replace(sightings, objects=tuple(replace(s, name=_name(job, s.name, s.id)) for s in nearest_first))


def masks_for(job: Job | None, masks: Masks | None) -> Masks | None:
    """The second cup is a bystander, which the hand may not touch as it may the first."""
    if not (job and masks and masks.ids):
        return masks
    return replace(
        masks, names=tuple(_name(job, *thing) for thing in zip(masks.names, masks.ids, strict=True))
    )


def _name(job: Job, name: str, thing_id: int) -> str:
    wanted = {job.destination: job.destination_id, job.target: job.target_id}.get(name)
    return f"other {name}" if wanted and wanted != thing_id else name
