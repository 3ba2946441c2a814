"""All that a back end may plan from. It holds the memory of the asking user and of nobody else."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from PIL.Image import Image

from carryon.config.rig import THIS_ARM, Endpoint
from carryon.memory.entries import Fact, Turn
from carryon.memory.lexicon import Lexicon
from carryon.memory.suitability import FINE, DietVerdict, Suitability
from carryon.messages.planning import Seen, Subtask
from carryon.world.catalogue import Item

from .reader.people import may_be
from .reader.reading import Reading
from .reader.words import Terms


@dataclass(kw_only=True)
class Situation:
    text: str
    request: str
    """The text, or the earlier request that it completes by answering a question."""
    pictures: list[Image]
    conversation: str
    turns: list[Turn]
    reading: Reading
    unread: list[Fact]
    """The doubt about a message in another language, which is stored unless a VLM reads the message."""
    to_lift: list[Fact]
    """Restrictions whose withdrawal must be asked about before anything else."""
    eaters: list[str]
    """Whom the requests are for, by any back end's reading."""
    notes: list[str]
    """What this message changed in memory, as sentences for the reply."""
    facts: list[Fact]
    picture_of: Callable[[Fact], Image | None]
    suitability: Suitability = field(init=False)
    lexicon: Lexicon
    terms: Terms
    endpoints: Mapping[str, Endpoint]
    seen: tuple[Seen, ...] = ()
    """By this arm's cameras."""
    held: str = ""
    cameras: dict[str, Image] = field(default_factory=dict)
    """Their latest pictures, for a VLM."""
    can_look_for: int = 0
    """How many more names the segmenter can be given beyond the catalogue."""
    looked_for: tuple[str, ...] = ()
    restricted: list[str] = field(default_factory=list)
    """The other people of whom something is known."""
    whereabouts: dict[str, str] = field(default_factory=dict)
    """Scene memory."""
    views: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """What has been seen in each place during this task."""
    local_places: tuple[str, ...] = ()
    lids: dict[str, str] = field(default_factory=dict)
    unrecorded: list[str] = field(default_factory=list)
    """The places whose latest view scene memory doesn't have yet."""
    done: list[Subtask] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)
    """What tools answered."""
    unreachable: dict[str, str] = field(default_factory=dict)
    """The endpoints that could not look, and why."""
    blocked: list[Subtask] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.bind(self.facts)

    def bind(self, facts: list[Fact]) -> None:
        """Makes the restrictions among these facts the ones that every check applies."""
        self.suitability = Suitability(self.lexicon, facts)
        self.restricted = sorted({fact.person for fact in facts} - {""})

    def add_names(self, names: Sequence[str]) -> None:
        """Only a model's word says what such a thing is, so it counts as a dish that may hold anything."""
        catalogue = self.lexicon.catalogue
        objects = (*catalogue.objects, *(Item(name=name, tags=("mixed dish",)) for name in names))
        self.lexicon = Lexicon(catalogue.model_copy(update={"objects": objects}))
        self.terms = Terms([*catalogue.places, *self.lexicon.labels])
        self.looked_for, self.can_look_for = (*self.looked_for, *names), self.can_look_for - len(names)
        self.bind(self.facts)

    def in_view_of(self, endpoint: str) -> list[str]:
        places = self.local_places if endpoint == THIS_ARM else (self.endpoints[endpoint].place or "",)
        held = [self.held] if self.held and endpoint == THIS_ARM else []
        return [*held, *(name for place in places for name in self.views.get(place, ()))]

    def place_of(self, name: str) -> str | None:
        """Where it was seen during this task."""
        return next((place for place, names in self.views.items() if name in names), None)

    def arm_for(self, name: str) -> str | None:
        """The endpoint that has it in view and can grasp it."""
        stations = (key for key, endpoint in self.endpoints.items() if endpoint.kind == "station")
        return next((key for key in (THIS_ARM, *stations) if name in self.in_view_of(key)), None)

    def persons(self, eaters: Iterable[str] = ()) -> list[str]:
        """Everyone in memory who may be among these eaters, or among those of the whole message."""
        known = self.restricted
        return list(dict.fromkeys(p for eater in eaters or self.eaters for p in may_be(eater, known)))

    def verdict(
        self, target: str, destination: str = "", eaters: tuple[str, ...] = ()
    ) -> tuple[str, DietVerdict]:
        """The first thing that this move would serve and that is not fine. A dish brings its contents."""
        remembered = [name for name, place in self.whereabouts.items() if place == target]
        contents = self.views.get(target, remembered)
        return self.suitability.of_move(target, destination, contents, self.persons(eaters))

    def unsuitable(self) -> tuple[str, ...]:
        """All that may not be served for this request, or not without asking."""
        return tuple(name for name in self.lexicon.labels if self.verdict(name)[1] != FINE)

    def owed_updates(self) -> dict[str, tuple[str, ...]]:
        """The views that contradict scene memory or add to it."""
        return {
            place: self.views[place]
            for place in self.unrecorded
            if set(self.views[place]) != {name for name, at in self.whereabouts.items() if at == place}
        }
