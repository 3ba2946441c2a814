"""The back end that needs no server: it plans from the reading of the message."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from carryon.clients.embeddings import Embedder
from carryon.memory.entries import Change
from carryon.world.catalogue import Catalogue, mentioned

from ..dialogue.replies import NoMotion, about_doubt, listed
from ..fetching.appearance import Appearance
from ..fetching.chores import to_pack, to_tidy
from ..fetching.naming import Naming
from ..fetching.needs import Need, for_sandwich, to_fetch
from ..fetching.placement import PlacementModel
from ..fetching.steps import Steps
from ..language.reading import Wish
from ..situation import Situation
from .schema import MAX_REPLY, MAX_STEPS, Draft, PlanProposal, SceneUpdate

RECALLED_FACTS = 15


class BuiltinBackend:
    name = "built-in"

    def __init__(self, catalogue: Catalogue, scene_folder: Path, embedder: Embedder) -> None:
        self._embedder = embedder
        self._fulfilments: dict[str, Callable[[Wish, Naming], list[Need]]] = {
            "fetch": to_fetch,
            "food": to_fetch,
            "sandwich": for_sandwich,
            "pack": to_pack,
            "tidy": partial(to_tidy, placement=PlacementModel(embedder)),
        }
        self._appearance = Appearance(catalogue, scene_folder)

    def propose(self, situation: Situation, rejections: list[str]) -> Draft:
        try:
            proposal = self._plan(situation)
        except NoMotion as stop:
            proposal = stop.proposal
        updates = [
            SceneUpdate(place=place, objects=list(names)) for place, names in situation.owed_updates().items()
        ]
        return proposal.model_copy(update={"update_scene": updates})

    def summarise(self, situation: Situation) -> list[Change]:
        """After a later "always do it like that", what was said for this conversation is kept for good."""
        if not situation.reading.keeps_all:
            return []
        passing = [f for f in situation.facts if f.conversation and f.kind not in ("allowed", "unclear")]
        return [
            change
            for f in passing
            for change in (Change(f, forget=True), Change(f._replace(conversation="")))
        ]

    def _plan(self, situation: Situation) -> PlanProposal:
        reading = situation.reading
        if not reading.wishes:
            for statement in reading.statements:
                if statement.fact.kind == "unclear" and statement.fact in situation.facts:
                    raise about_doubt(statement.fact, situation)
            if not reading.understood:
                raise NoMotion("I didn't understand that. What would you like me to do or to remember?")
        naming, steps = Naming(situation, self._embedder, self._appearance), Steps(situation)
        restricts = any(statement.fact.kind in ("diet", "allergy") for statement in reading.statements)
        for wish in reading.wishes:
            if fulfil := self._fulfilments.get(wish.kind):
                # "The steak. Oh, I'm vegetarian, so the carrot" still wants the carrot.
                is_superseded = restricts and wish is not reading.wishes[-1]
                for need in fulfil(wish, naming):
                    steps.add(replace(need, optional=True) if is_superseded else need)
            else:
                steps.remarks += self._enquire(wish, naming, steps, situation)
        subtasks = (list(steps.looks.values()) or steps.moves)[:MAX_STEPS]
        if not subtasks:
            named = mentioned(situation.text, situation.lexicon.catalogue.names)
            places = list(filter(situation.lexicon.is_container, named))
            if places and not (steps.remarks or situation.notes or situation.done or reading.statements):
                raise NoMotion(f"What should go to the {places[-1]}?")
            reply = " ".join(steps.remarks) or (
                "" if situation.notes else "All right. I found nothing there to do or to remember."
            )
            return PlanProposal(decision="noted", reply=reply[:MAX_REPLY])
        intent = f"I will {', then '.join(step.instruction for step in subtasks)}."
        return PlanProposal(
            decision="act", subtasks=subtasks, reply=" ".join([*steps.remarks, intent])[:MAX_REPLY]
        )

    def _enquire(self, wish: Wish, naming: Naming, steps: Steps, situation: Situation) -> list[str]:
        """The answer to a question. It adds the looks that the answer needs."""
        if wish.kind == "describe":
            return [f"I see {listed(name for names in situation.views.values() for name in names)}."]
        if wish.kind == "recall":
            return [
                f"I know: {'; '.join(map(str, situation.facts[-RECALLED_FACTS:])) or 'nothing about you'}."
            ]
        items = [item for name in wish.things for item in naming.items(name, wish.own)]
        if not items:
            raise NoMotion(f"I don't know of any “{' or '.join(wish.things)}” here.")
        if wish.kind == "explain":
            tags = {
                item.name: ", ".join(item.tags) or "nothing" for item in situation.lexicon.catalogue.objects
            }
            return [f"Of the {item} my catalogue says: {tags[item]}." for item in dict.fromkeys(items)]
        if wish.kind == "uncover":
            closed = [item for item in items if steps.look_at(item)]
            seen = [item for item in items if item in situation.views and item not in closed]
            return [f"The {item} holds {listed(situation.views[item])}." for item in seen]
        if places := [(item, place) for item in items if (place := situation.place_of(item))]:
            return [f"The {item} is at the {place}." for item, place in places]
        if any(steps.look_at(situation.whereabouts.get(item, "")) for item in items) or steps.search():
            return []
        raise NoMotion(f"I can't find {listed(items, 'or')}.")
