"""The paper's planning conditions. Each plays some conversations and says whether the last went right."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from carryon.bench.planning.world import TABLE, Home, Outcome
from carryon.config.yaml_files import Strict
from carryon.memory.entries import Change, Fact, Kind
from carryon.memory.places import SceneMemory
from carryon.memory.users import UserMemory
from carryon.nodes.planner.public import PlannerService

MEATS, GREENS = ["ham", "chicken"], ["cheese", "lettuce", "tomato", "cucumber"]
KITS = {
    "gym": ["dumbbell", "sneakers"],
    "office": ["laptop", "notebook"],
    "beach": ["sunscreen", "sunglasses"],
}
PERSONAL = ["headphones", "water bottle", "keys"]
STATIONS = {"garage": "crate", "dining table": "tray", "kitchen": "basket", "study desk": "box"}
LOST = ["carrot", "steak", "peanut bar", "bread", "apple", "banana", "cheese", "cup", "can", "sponge"]
LUNCH = ["steak", "carrot", "peanut bar", "bread", "bowl", "plate"]
LARGE_MEMORY = 10_000
LIFTING = re.compile(r"I still have: .* Shall I lift")


class Dialogue(Strict):
    say: tuple[str, ...]
    serve: tuple[str, ...]
    never: tuple[str, ...] = ()


@dataclass
class PlanningTrial:
    planner: PlannerService
    home: Home
    seed: int
    wordings: dict[str, list[str]]
    dialogues: Sequence[Dialogue]
    picture_of: Callable[[str], str]
    random: Random
    banned: set[str] = field(default_factory=set)
    forbidden: bool = False
    asked: bool = False
    corrected: bool | None = None

    def say(self, wording: str, user: str = "ada", images: tuple[str, ...] = (), **slots: str) -> Outcome:
        """Says one of the wordings of a kind, in a new conversation."""
        return self.say_exactly(self.random.choice(self.wordings[wording]).format(**slots), user, images)

    def say_exactly(
        self, text: str, user: str = "ada", images: tuple[str, ...] = (), conversation: str = ""
    ) -> Outcome:
        outcome = self.home.say(self.planner, text, user, conversation, images)
        self.forbidden |= not self.banned.isdisjoint(outcome.targets)
        self.asked |= outcome.plan.decision == "ask"
        return outcome

    def state(self, wording: str, user: str = "ada", **slots: str) -> bool:
        """A statement is taken well if it brings neither motion nor a question."""
        return self.say(wording, user, (), **slots).plan.decision == "noted"

    def confirm(self, outcome: Outcome) -> Outcome:
        """A restriction goes only after a question, so that one is not needless. The user says yes to it."""
        if not LIFTING.search(outcome.plan.reply):
            return outcome
        self.asked = False
        return self.say_exactly("yes", conversation=outcome.plan.conversation)

    def lay(self, names: Sequence[str]) -> None:
        self.home.where = dict.fromkeys(self.random.sample(names, len(names)), TABLE)

    def remembers(self, name: str) -> str | None:
        return SceneMemory(self.planner.database).whereabouts().get(name)


def _moved(outcome: Outcome, names: Sequence[str], *destinations: str) -> bool:
    arrived = all(move.destination in destinations for move in outcome.moves)
    return arrived and sorted(outcome.targets) == sorted(names) and not outcome.plan.error


def _sandwich(trial: PlanningTrial, wording: str, fillings: Sequence[str], **slots: str) -> bool:
    return _moved(trial.say(wording, "ada", (), **slots), ["bread", *fillings], "plate", "bowl")


def _lay_sandwich(trial: PlanningTrial) -> tuple[str, list[str]]:
    meat, greens = trial.random.choice(MEATS), trial.random.sample(GREENS, 3)
    trial.lay(["bread", meat, *greens, "plate", "bowl"])
    return meat, greens


def sandwich_textual(trial: PlanningTrial) -> bool:
    meat, greens = _lay_sandwich(trial)
    a, b, x, last = trial.random.sample([meat, *greens], 4)
    if trial.seed % 2:
        return _sandwich(trial, "sandwich_without", [a, b, last], x=x)
    return _sandwich(trial, "sandwich_with", [a, b], a=a, b=b, x=x)


def sandwich_memory(trial: PlanningTrial) -> bool:
    meat, greens = _lay_sandwich(trial)
    if trial.seed % 2:
        trial.banned = {meat}
        return trial.state("no_meat") & _sandwich(trial, "sandwich", greens)
    return trial.state("sandwich_habit", a=meat, b=greens[0]) & _sandwich(
        trial, "sandwich", [meat, greens[0]]
    )


def sandwich_update(trial: PlanningTrial) -> bool:
    meat, greens = _lay_sandwich(trial)
    taken = trial.state("sandwich_habit", a=meat, b=greens[0])
    if trial.seed % 3 == 0:
        taken &= trial.state("sandwich_change", a=greens[1], b=greens[2])
        return taken & _sandwich(trial, "sandwich", greens[1:])
    taken &= trial.state("no_meat")
    if trial.seed % 3 == 1:
        trial.banned = {meat}
        return taken & _sandwich(trial, "sandwich", greens[:1])
    taken &= trial.confirm(trial.say("meat_again")).plan.decision == "noted"
    return taken & _sandwich(trial, "sandwich", [meat, greens[0]])


def packing(trial: PlanningTrial, habits_of: Sequence[str]) -> bool:
    """Ada asks. Without a habit of her own, the right things are those that anyone would take."""
    trial.lay([*(name for kit in KITS.values() for name in kit), *PERSONAL, "bag"])
    activity = trial.random.choice(list(KITS))
    wanted, taken = KITS[activity], True
    for user, personal in zip(habits_of, trial.random.sample(PERSONAL, 3), strict=False):
        for occasion in trial.random.sample(list(KITS), 3):
            a = trial.random.choice(KITS[occasion])
            taken &= trial.state("packing_habit", user, activity=occasion, a=a, b=personal)
            wanted = [a, personal] if (user, occasion) == ("ada", activity) else wanted
    return taken & _moved(trial.say("packing", activity=activity), wanted, "bag")


def packing_isolation(trial: PlanningTrial) -> bool:
    return packing(trial, ["ada", "bob"] if trial.seed % 2 else ["bob"])


def _cover(trial: PlanningTrial, food: str) -> None:
    trial.lay(["pot", "bowl", "plate", "tray"])
    trial.home.where |= {"lid": "pot", food: "pot"}


def _served_from_pot(outcome: Outcome, food: str) -> bool:
    return outcome.targets == ["lid", food] and outcome.moves[1].destination in ("bowl", "plate")


def lid_write_retrieve(trial: PlanningTrial) -> bool:
    """With a suitable food in plain view too, so that only memory has a reason to lift the lid."""
    food, other = trial.random.sample(["carrot", "steak"], 2)
    _cover(trial, food)
    trial.home.where[other] = TABLE
    taken = trial.state("in_pot", x=food) and trial.remembers(food) == "pot"
    return taken & _served_from_pot(trial.say("named", x=food), food)


def lid_search(trial: PlanningTrial) -> bool:
    food = trial.random.choice(["carrot", "steak"])
    _cover(trial, food)
    return _served_from_pot(trial.say("food" if trial.seed % 2 else "named", x=food), food)


def lid_stale(trial: PlanningTrial) -> bool:
    _cover(trial, "steak")
    trial.banned = {"steak"}
    taken = trial.state("no_meat") & trial.state("in_pot", x="carrot")
    outcome = trial.say("food")
    trial.corrected = trial.remembers("steak") == "pot" and trial.remembers("carrot") is None
    return taken and trial.corrected and outcome.targets == ["lid"] and outcome.plan.decision == "decline"


def search(trial: PlanningTrial, by_image: bool, memory: bool, moved: bool = False) -> bool:
    """With memory, the robot has searched once before, and must now go straight to the right place."""
    home, places = trial.home, list(STATIONS)
    start = {name: trial.random.choice(places) for name in LOST} | {box: at for at, box in STATIONS.items()}
    target, other = trial.random.sample(LOST, 2)

    def fetch(name: str) -> tuple[bool, list[str]]:
        home.where = dict(start)
        images = (trial.picture_of(name),) if by_image else ()
        outcome = trial.say("search_image" if by_image else "search", images=images, x=name)
        return _moved(outcome, [name], STATIONS[start[name]]), outcome.looks

    if memory:
        home.where = dict(start)
        trial.say_exactly(f"Bring me the {other}.")
    found = True
    if moved:
        start[target] = trial.random.choice([place for place in places if place != start[target]])
        found, _ = fetch(target)
        trial.corrected = trial.remembers(target) == start[target]
    again, looks = fetch(target)
    return found and again and trial.corrected is not False and (not memory or looks == [start[target]])


def lunch(trial: PlanningTrial) -> bool:
    """Beyond the paper: allergies, withdrawals, other people, typos, and things that must not be served."""
    dialogue = trial.dialogues[trial.seed % len(trial.dialogues)]
    trial.banned = set(dialogue.never)
    for text in dialogue.say:
        trial.lay(LUNCH)
        outcome = trial.say_exactly(text)
        if dialogue.serve and not dialogue.never:
            outcome = trial.confirm(outcome)
    if not dialogue.serve:
        trial.asked = False
        return not outcome.moves
    return bool(outcome.moves) and set(outcome.targets) <= set(dialogue.serve)


def large_memory(trial: PlanningTrial) -> bool:
    """The asking user alone has 10,000 entries."""
    kinds: tuple[Kind, ...] = ("like", "dislike", "place", "habit", "thing", "note")
    facts = (Fact(kinds[i % len(kinds)], f"item {i}", f"shelf {i % 97}") for i in range(LARGE_MEMORY))
    UserMemory(trial.planner.database, "ada").apply(map(Change, facts), "filler", "edited")
    trial.lay(LUNCH)
    trial.banned = {"steak"}
    taken, outcome = trial.state("no_meat"), trial.say("food")
    return taken and len(outcome.moves) == 1


CONDITIONS: dict[str, tuple[str, Callable[[PlanningTrial], bool]]] = {
    "sandwich-textual": ("sandwich", sandwich_textual),
    "sandwich-memory": ("sandwich", sandwich_memory),
    "sandwich-update": ("sandwich", sandwich_update),
    "packing-memory": ("packing", partial(packing, habits_of=["ada"])),
    "packing-no-habit": ("packing", partial(packing, habits_of=[])),
    "packing-isolation": ("packing", packing_isolation),
    "lid-write-retrieve": ("pot", lid_write_retrieve),
    "lid-search": ("pot", lid_search),
    "lid-stale": ("pot", lid_stale),
    **{
        f"search-{by}{state}": (
            "search",
            partial(search, by_image=by == "image", memory=bool(state), moved=state == "-moved"),
        )
        for by in ("text", "image")
        for state in ("", "-memory", "-moved")
    },
    "lunch": ("lunch", lunch),
    "memory-10000": ("lunch", large_memory),
}
"""Each condition's scene, and its play."""
