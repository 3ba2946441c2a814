"""Finds the next step for a need: a move if the thing is in view, or else a look."""

from carryon.config.rig import THIS_ARM
from carryon.memory.entries import Question
from carryon.memory.lexicon import STORAGE
from carryon.memory.suitability import FINE, DietVerdict

from ..backends.schema import PlanStep
from ..dialogue.replies import NoMotion, about_doubt, listed, not_served
from ..situation import Situation
from ..views import FLAT, sort_into_places
from .needs import WITHIN, Need


class Steps:
    """Gathers the steps of one plan. Once there are looks, the moves wait for the next plan."""

    def __init__(self, situation: Situation) -> None:
        self._situation, self._lexicon = situation, situation.lexicon
        self._unclaimed = list(situation.done)
        self._taken: set[str] = set()
        self._moved: dict[tuple[str, int], str] = {}
        """Where this plan leaves each thing."""
        self.is_partial = False
        self.looks: dict[str, PlanStep] = {}
        self.moves: list[PlanStep] = []
        self.remarks: list[str] = []

    def add(self, need: Need) -> None:
        candidates = [item for tier in need.tiers for item in tier]
        for done in self._unclaimed:
            if done.target in candidates and done.instruction.startswith(("put ", "move ")):
                self._unclaimed.remove(done)
                self._taken.add(done.target)
                return
        situation = self._situation
        if self._taken.issuperset(candidates) and not (need.destination or need.relation or need.target_id):
            return
        if len(candidates) > 1:
            candidates = [item for item in candidates if item not in self._taken] or candidates
        verdicts = {item: situation.verdict(item, need.destination, need.eaters) for item in candidates}
        suitable = [item for item in candidates if verdicts[item][1] == FINE]
        for tier in need.tiers:
            items = [item for item in tier if item in suitable]
            in_reach = [item for item in items if situation.arm_for(item)]
            there = [item for item in in_reach if self._is_from(item, need.source)]
            if not there and items and self.look_at(need.source):
                return
            # A named thing in plain view is meant, even if the user is wrong about where it lies.
            in_reach = there if candidates[1:] else in_reach
            if in_reach:
                self._move(min(in_reach, key=self._is_served), need)
                return
            if any(self.look_at(situation.whereabouts.get(item, "")) for item in items):
                return
        if suitable and self.search():
            return
        if need.optional:
            reason = next((verdict.reason for _, verdict in verdicts.values()), "") or "I can't find it"
            self.remarks.append(f"I leave out the {need.label} ({reason}).")
            self.is_partial |= need.asked_for
            return
        raise self._refusal(need, verdicts)

    def operate(self, instruction: str, things: list[str]) -> None:
        """Adds a task that is no pick-and-place, which the policy gets in the user's words."""
        if done := next((s for s in self._unclaimed if s.instruction == instruction), None):
            self._unclaimed.remove(done)
        else:
            self._append(
                PlanStep(skill="do", instruction=instruction, target=next(iter(things), ""), touches=things)
            )

    def _append(self, step: PlanStep) -> None:
        earlier = [number for number, other in enumerate(self.moves, 1) if other.endpoint == step.endpoint]
        self.moves.append(step.but(after=earlier[-1:]))

    def look_at(self, place: str) -> bool:
        """Adds the step that shows a place not yet seen, if there is one."""
        situation = self._situation
        if not place or place in situation.views:
            return False
        if lid := situation.lids.get(place):
            rest = self._destination(lid, THIS_ARM, Need(lid, [], kinds_of_destination=("tray", "plate")))
            self.looks[place] = self._step(THIS_ARM, lid, rest)
            return True
        for key, endpoint in situation.endpoints.items():
            if endpoint.place == place and key not in situation.unreachable:
                self.looks[place] = PlanStep(
                    skill="look", endpoint=key, instruction=f"look around the {place}"
                )
                return True
        return False

    def search(self) -> bool:
        """Looks at every other place at once, and after that under one lid at a time."""
        places = [endpoint.place for endpoint in self._situation.endpoints.values() if endpoint.place]
        return sum(map(self.look_at, places)) > 0 or any(map(self.look_at, self._situation.lids))

    def _is_from(self, item: str, source: str) -> bool:
        return source in ("", self._situation.place_of(item)) or self._situation.lids.get(source) == item

    def _place_of(self, item: str, number: int) -> str | None:
        situation = self._situation
        if not number:
            return situation.place_of(item)
        alone = [thing for thing in situation.seen if thing.name != item or thing.id == number]
        contents = sort_into_places(alone, self._lexicon).contents
        return next((place for place, names in contents.items() if item in names), None)

    def _is_served(self, item: str) -> bool:
        return "dish" in self._lexicon.all_that_is(self._situation.place_of(item) or "")

    def _move(self, item: str, need: Need) -> None:
        situation = self._situation
        arm = situation.arm_for(item) or THIS_ARM
        self._taken.add(item)
        now = self._moved.get((item, need.target_id)) or self._place_of(item, need.target_id)
        if need.relation not in WITHIN:
            verb = "move" if need.relation.startswith("to the") and " of " not in need.relation else "put"
            if need.relation == f"on the {now}":
                self.remarks.append(f"The {item} is already there.")
            else:
                step = PlanStep(skill="do", instruction=f"{verb} the {item} {need.relation}", touches=[item])
                self._append(
                    step.but(endpoint=arm, target=item, target_id=need.target_id, eaters=need.eaters)
                )
            return
        destination = need.destination or self._destination(item, arm, need)
        if destination == item or destination not in situation.in_view_of(arm):
            raise NoMotion(f"I see no {'other ' * (destination == item)}{destination} where the {item} is.")
        if (now == destination and not need.destination_id) or situation.lids.get(destination) == item:
            self.remarks += [f"The {item} is already there."] * ((item, need.target_id) not in self._moved)
        elif any((item, destination) == (other.target, other.destination) for other in situation.blocked):
            raise NoMotion(f"The way from the {item} to the {destination} is blocked.")
        elif not self.look_at(destination):
            step = self._step(arm, item, destination, need.relation)
            self._append(
                step.but(target_id=need.target_id, destination_id=need.destination_id, eaters=need.eaters)
            )
            self._moved[item, need.target_id] = destination

    def _destination(self, item: str, arm: str, need: Need) -> str:
        """An open container beside the item; if possible of the right kind, and holding nothing unfit."""
        situation, labels, kinds = self._situation, self._lexicon.labels, need.kinds_of_destination
        blocked = {subtask.destination for subtask in situation.blocked if subtask.target == item}
        in_view = set(situation.in_view_of(arm)) - blocked - set(situation.lids) - {item, need.source}
        options = [
            name for name in labels if name in in_view - need.unwanted and self._lexicon.is_container(name)
        ]
        options = [name for name in options if labels[name].isdisjoint({*STORAGE, "cookware", "pot"})]
        if self._lexicon.is_container(item):
            options = [name for name in options if "tray" in labels[name]]
        if not options:
            raise NoMotion(f"Where should I put the {item}?", Question("where", item, "", situation.request))

        def rank(name: str) -> tuple[bool, int]:
            order = next((index for index, kind in enumerate(kinds) if kind in labels[name]), len(kinds))
            return situation.verdict(name)[1] != FINE, order

        return min(options, key=rank)

    def _step(self, arm: str, target: str, destination: str, relation: str = "") -> PlanStep:
        labels = self._lexicon.labels
        on_top = bool("lid" in labels[target] or FLAT & labels[destination])
        if "bowl" not in labels[destination] and not relation.startswith("in"):
            on_top |= relation.startswith("on") or not self._lexicon.is_container(destination)
        instruction = f"put the {target} {'on' if on_top else 'in'} the {destination}"
        return PlanStep(endpoint=arm, target=target, destination=destination, instruction=instruction)

    def _refusal(self, need: Need, verdicts: dict[str, tuple[str, DietVerdict]]) -> NoMotion:
        situation = self._situation
        ruled_out = [found for found in verdicts.values() if found[1] != FINE]
        if len(verdicts) > 1:
            ruled_out = [(item, verdict) for item, verdict in ruled_out if situation.place_of(item)] or (
                ruled_out if len(ruled_out) == len(verdicts) else []
            )
        for item, verdict in ruled_out:
            if verdict.answer == "unknown":
                doubts = (f for f in situation.facts if f.kind == "unclear" and str(f) == verdict.reason)
                return (
                    about_doubt(doubt, situation)
                    if (doubt := next(doubts, None))
                    else not_served(item, verdict, situation)
                )
        if len(verdicts) == len(ruled_out) == 1:
            return not_served(*ruled_out[0], situation)
        if ruled_out:
            reasons = "; ".join(dict.fromkeys(verdict.reason for _, verdict in ruled_out))
            return NoMotion(
                f"I found only {listed(item for item, _ in ruled_out)}, which I won't serve ({reasons})."
            )
        if place := next(filter(None, map(situation.place_of, verdicts)), None):
            return NoMotion(f"The {need.label} is at the {place}, where I can't take it as you ask.")
        missed = "".join(f" I could not look with {key}: {why}" for key, why in situation.unreachable.items())
        return NoMotion(f"I can't find any {need.label}.{missed}")
