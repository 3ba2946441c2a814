"""What a message was understood to say."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from carryon.memory.entries import Fact

Action = Literal["state", "withdraw", "forget", "permit"]


class Statement(NamedTuple):
    fact: Fact
    action: Action = "state"
    """`permit` is "I eat fish"; `forget` drops all that is known of a subject."""
    is_change: bool = False
    """The speaker says that this differs from before."""


@dataclass(frozen=True)
class Wish:
    kind: Literal[
        "fetch", "food", "sandwich", "pack", "tidy", "uncover", "locate", "describe", "recall", "explain"
    ]
    things: tuple[str, ...] = ()
    """Names or kinds, or the user's own words for something unknown. Empty with `fetch` means the picture."""
    destination: str = ""
    source: str = ""
    eaters: tuple[str, ...] = ("",)
    """For whom, as in `Fact.person`."""
    activity: str = ""
    either: bool = False
    """One of the things will do."""
    light: bool = False
    own: bool = False
    """The user said "my"."""


@dataclass
class Reading:
    statements: list[Statement] = field(default_factory=list)
    wishes: list[Wish] = field(default_factory=list)
    whereabouts: dict[str, str] = field(default_factory=dict)
    """Where the user says that things are."""
    agrees: bool | None = None
    """A yes or a no."""
    named: list[str] = field(default_factory=list)
    """The things of a message that only lists things, as an answer does."""
    keeps_all: bool = False
    """The user wants what was said for this conversation kept for good."""
    unlifted: str = ""
    """A food that the message seems to allow again, but not plainly enough to act on."""
    understood: bool = False

    @property
    def eaters(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(eater for wish in self.wishes for eater in wish.eaters)) or ("",)
