"""The back end that needs no server: it plans from the reading of the message."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from carryon.clients.embeddings import Embedder
from carryon.config.rig import THIS_ARM
from carryon.memory.entries import Change, Fact
from carryon.world.catalogue import Catalogue

from ..dialogue.replies import NoMotion, about_doubt, listed
from ..fetching.appearance import Appearance
from ..fetching.chores import to_pack, to_tidy
from ..fetching.naming import Naming
from ..fetching.needs import Need, for_sandwich, to_fetch
from ..fetching.placement import PlacementModel
from ..fetching.steps import Steps
from ..reader.reading import SURE, Wish
from ..reader.requests import is_pronoun
from ..reader.words import split
from ..situation import Situation
from .schema import MAX_REPLY, MAX_STEPS, Draft, PlanProposal, SceneUpdate

RECALLED_FACTS = 15
ENGLISH_ONLY = (
    "I read only English; the planner's VLM back end reads other languages. "
    "If that was about foods to avoid, which are they?"
)


class BuiltinBackend:
    name = "built-in"

    def __init__(self, catalogue: Catalogue, scene_folder: Path, embedder: Embedder) -> None:
        self._embedder = embedder
        self._fulfilments: dict[str, Callable[[Wish, Naming], list[Need]]] = {
            "fetch": to_fetch,
            "hunger": to_fetch,
            "discard": to_fetch,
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
        return proposal.but(update_scene=updates)

    def summarise(self, situation: Situation) -> list[Change]:
        """After a later "always do it like that", what was said for this conversation is kept for good."""
        if "keep" not in situation.reading.acts:
            return []
        passing = [f for f in situation.facts if f.conversation and f.kind not in ("allowed", "unclear")]
        return [change for f in passing for change in (Change(f, forget=True), Change(_lasting(f)))]

    def _plan(self, situation: Situation) -> PlanProposal:
        reading = situation.reading
        doubts = [f for s in reading.statements if (f := s.fact(situation.conversation)).kind == "unclear"]
        doubts = [doubt for doubt in doubts if doubt in situation.facts and not doubt.conversation]
        if doubts and not reading.requests:
            question = about_doubt(doubts[0], situation)
            raise (
                NoMotion(ENGLISH_ONLY, question.proposal.question) if "foreign" in reading.acts else question
            )
        naming, steps = Naming(situation, self._embedder, self._appearance), Steps(situation)
        restricts = any(statement.kind in ("diet", "allergy") for statement in reading.statements)
        for wish in reading.requests:
            if wish.action == "release":
                if situation.held:
                    return PlanProposal(
                        decision="act", set_down=True, reply=f"I will put the {situation.held} down."
                    )
                raise NoMotion("I am holding nothing.")
            if wish.action == "operate":
                _operate(wish, naming, steps)
            elif fulfil := self._fulfilments.get(wish.action):
                # "The steak. Oh, I'm vegetarian, so the carrot" still wants the carrot.
                is_superseded = restricts and wish is not reading.requests[-1]
                for need in fulfil(wish, naming):
                    steps.add(replace(need, optional=True) if is_superseded else need)
            else:
                steps.remarks += self._enquire(wish, naming, steps, situation)
        subtasks = (list(steps.looks.values()) or steps.moves)[:MAX_STEPS]
        if not subtasks:
            is_heard = situation.notes or situation.done
            reply = " ".join(steps.remarks) or (
                "" if is_heard else "All right. I found nothing to do or to remember."
            )
            return PlanProposal(decision="noted", reply=reply[:MAX_REPLY], is_partial=steps.is_partial)
        if any(wish.confidence < SURE for wish in reading.requests):
            plan = ", then ".join(step.instruction for step in subtasks)
            raise naming.ask(f"I am not sure that I understood. Shall I {plan}?", "confirm", "")
        intent = f"I will {', then '.join(step.instruction for step in subtasks)}."
        reply = " ".join([*steps.remarks, intent])[:MAX_REPLY]
        return PlanProposal(decision="act", subtasks=subtasks, reply=reply, is_partial=steps.is_partial)

    def _enquire(self, wish: Wish, naming: Naming, steps: Steps, situation: Situation) -> list[str]:
        """The answer to a question. It adds the looks that the answer needs."""
        if wish.action == "describe":
            places = [
                name for t in wish.things[:1] for name in naming.items(t.words) or [naming.place(t.words)]
            ]
            if not any(places) or places == [situation.lexicon.catalogue.places[0]]:
                return [f"I see {listed(dict.fromkeys(situation.in_view_of(THIS_ARM)))}."]
            seen = [place for place in places if not steps.look_at(place)]
            return [f"The {place} holds {listed(situation.views.get(place, ()))}." for place in seen]
        if wish.action == "recall":
            return [
                f"I know: {'; '.join(map(str, situation.facts[-RECALLED_FACTS:])) or 'nothing about you'}."
            ]
        items = [item for thing in wish.things for item in naming.items(thing.words)]
        if not items:
            raise naming.unknown(wish.things[0].words if wish.things else "it")
        if wish.action == "explain":
            tags = {
                item.name: ", ".join(item.tags) or "nothing" for item in situation.lexicon.catalogue.objects
            }
            return [f"Of the {item} my catalogue says: {tags[item]}." for item in dict.fromkeys(items)]
        if found := [(item, place) for item in items if (place := situation.place_of(item))]:
            return [f"The {item} is at the {place}." for item, place in found]
        if any(steps.look_at(situation.whereabouts.get(item, "")) for item in items) or steps.search():
            return []
        raise NoMotion(f"I can't find {listed(items, 'or')}.")


def _lasting(fact: Fact) -> Fact:
    """A one-off "no ham" binds, which a lasting dislike would not."""
    return fact._replace(kind="avoid" if fact.kind == "dislike" else fact.kind, conversation="")


def _operate(wish: Wish, naming: Naming, steps: Steps) -> None:
    """A thing that the catalogue lacks, such as a knob, is left to the policy. An unknown food is not."""
    situation = naming.situation
    if not wish.wording:
        raise NoMotion("I didn't understand that. What would you like me to do?")
    names: list[str] = []
    for thing in wish.things:
        terms = situation.terms.find(split(thing.words))
        if items := naming.items(thing.words):
            names += [found.name for found in naming.things(thing, items)]
        elif is_pronoun(thing) or any(term.is_food for term in terms):
            raise naming.unknown(thing.words)
    opens = wish.wording.startswith(("open", "uncover", "look"))
    if opens and names and (names[0] in situation.lids or _was_uncovered(names[0], situation)):
        if not steps.look_at(names[0]):
            steps.remarks.append(f"The {names[0]} holds {listed(situation.views[names[0]])}.")
        return
    instruction = wish.wording.format(*(thing.words for thing in wish.things))
    named = [t.name for t in situation.terms.find(split(instruction)) if t.name in situation.lexicon.labels]
    steps.operate(instruction[:400], list(dict.fromkeys([*names, *named]))[:8])


def _was_uncovered(name: str, situation: Situation) -> bool:
    lids = (subtask for subtask in situation.done if "lid" in situation.lexicon.all_that_is(subtask.target))
    return name in situation.views and any(lids)
