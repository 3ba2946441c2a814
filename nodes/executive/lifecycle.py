"""Which state of a task may follow which, and the stages of work that lie within the states."""

from typing import Literal

from carryon.messages.tasks import TaskState

Stage = Literal[
    "new",
    "clearing view",
    "looking",
    "planning",
    "revalidating",
    "acting",
    "recovering",
    "setting down",
    "running a skill",
    "holding",
    "paused",
    "taken over",
    "asking for help",
    "braking",
]

STATE_OF: dict[Stage, TaskState] = {
    "new": "proposed",
    "looking": "validating",
    "planning": "validating",
    "revalidating": "validating",
    "clearing view": "executing",
    "acting": "executing",
    "recovering": "executing",
    "setting down": "executing",
    "running a skill": "executing",
    "holding": "executing",
    "paused": "paused",
    "taken over": "paused",
    "asking for help": "needs_human",
    "braking": "canceling",
}

_INTERRUPTIONS: set[TaskState] = {"paused", "needs_human", "canceling", "failed", "faulted"}
FOLLOWERS: dict[TaskState, set[TaskState]] = {
    "proposed": {"validating", "rejected", *_INTERRUPTIONS},
    "validating": {"executing", "succeeded", "rejected", *_INTERRUPTIONS},
    "executing": {"validating", "succeeded", *_INTERRUPTIONS},
    "paused": {"validating", "succeeded", *_INTERRUPTIONS},
    "needs_human": {"validating", "succeeded", *_INTERRUPTIONS},
    "canceling": {"canceled", "faulted"},
}
"""The only way to `executing` leads through `validating`."""


def check_transition(old: TaskState, new: TaskState) -> None:
    if new != old and new not in FOLLOWERS.get(old, ()):
        raise RuntimeError(f"A task cannot go from {old} to {new}.")
