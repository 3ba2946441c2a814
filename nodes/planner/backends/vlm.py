"""The back end that asks a vision-language model, as the paper does."""

from typing import Any

import numpy as np
from PIL.Image import Image
from pydantic import Field

from carryon.clients.vlm.base import Vlm
from carryon.config.rig import THIS_ARM
from carryon.memory.entries import RESTRICTIONS, Change, Fact
from carryon.world.catalogue import plain

from ..reader.reading import Record, Statement
from ..situation import Situation
from ..validator import as_change, update_problem
from .schema import Draft

MAX_FACTS = 60
MAX_REMEMBERED_PICTURES = 4
MAX_REPLY_LENGTH = 300

_MEMORY_RULES = """\
A statement changes the profile. "lasting" is false for a one-off wish or an answer. "withdrawn" forgets an
entry, but never a restriction. "person" is "" for the user, or else a name or a relation such as "daughter".
Subjects are in English; "quote" is the user's own words, copied exactly. Leave out what the profile already
has, and a mere mention of a diet. Values: for place, where the subject goes; for habit, the objects for that
occasion, joined by commas; for thing, the object that the user means by "my" and the subject."""
PLANNING = f"""\
You plan for a household robot. Serve "request" for this user, by their "profile".
The request may be in any language: reply in that language, and write everything else in English.
First fill "reading": each request with its things, place and eaters ("" is the user), each statement, and
what corrects an earlier request. Then plan all of it, or ask. "pictures" says what each picture shows.
decision is "act" with subtasks. With none it is "ask" when you need an answer, "decline" when nothing
suitable can be done, and "noted" when nothing needs to move. reply is a sentence or two for the user.
A "move" subtask has an endpoint with an arm, a target, a destination, and an instruction of the form
"put the TARGET in the DESTINATION". Both must be in that endpoint's "sees"; "scene_memory" only says where
to look. Where "things" has several of one name, give target_id and destination_id.
A "do" subtask gives an arm any other instruction, such as "open the drawer", and lists what it "touches".
A "look" subtask makes another endpoint observe its place or answer the instruction. To see into a
covered container, move its lid. End the plan there: you will plan again with what was seen. "after" numbers
the earlier subtasks of this plan, from 1, that must finish first. Don't repeat what is "done".
Where the schema has "look_for", a plan without subtasks may "act" by listing there, in plain words,
things that you need and "catalogue" lacks. You will plan again with those that the cameras found.
Never serve what is in "forbidden". Ask before serving what is in "doubtful".
Copy each entry of "unrecorded" into update_scene.
{_MEMORY_RULES}
"rejected" says why your earlier plans were refused."""
SUMMARISING = f"""\
A household robot has served a request. List the lasting facts that the user stated and that "profile"
lacks. Usually there are none.
{_MEMORY_RULES}"""


class Summary(Record):
    statements: list[Statement] = Field(max_length=8)


class VlmBackend:
    name = "vlm"

    def __init__(self, vlm: Vlm) -> None:
        self.vlm = vlm

    def propose(self, situation: Situation, rejections: list[str]) -> Draft:
        facts = _relevant(situation)
        pictures = [(f"the {name} camera, now", picture) for name, picture in situation.cameras.items()]
        pictures += [("sent with the request", picture) for picture in situation.pictures]
        things = (f for f in facts if f.kind == "thing" and f.subject in plain(situation.request))
        remembered = [(f"the user's {f.subject}", p) for f in things if (p := situation.picture_of(f))]
        pictures += remembered[:MAX_REMEMBERED_PICTURES]
        data = _dialogue(situation, facts) | _surroundings(situation)
        data |= {"pictures": [label for label, _ in pictures], "rejected": rejections}
        images: list[Image] = [picture for _, picture in pictures]
        present = {key: value for key, value in data.items() if value}
        draft = self.vlm.ask(PLANNING, present, Draft, images, _schema(situation))
        # A server that ignores the schema could let the model choose whose restrictions apply.
        return draft.but(subtasks=[s.but(eaters=()) for s in draft.subtasks])

    def summarise(self, situation: Situation) -> list[Change]:
        summary = self.vlm.ask(SUMMARISING, _dialogue(situation, _relevant(situation)), Summary)
        updates = [
            s
            for s in summary.statements
            if s.lasting and not s.withdrawn and not update_problem(s, situation)
        ]
        # It only adds: what was settled while the request was served, a one-off wish included, stands.
        settled = {fact.subject for fact in situation.facts} | {
            s.subject for s in situation.reading.statements
        }
        return [change for u in updates if (change := as_change(u, situation)).fact.subject not in settled]


def _relevant(situation: Situation) -> list[Fact]:
    """Restrictions first, then what shares words with the request or the catalogue, then the newest."""
    words = set(plain(situation.request).split()) | situation.lexicon.known
    newest_first = reversed(situation.facts)
    return sorted(
        newest_first, key=lambda f: (f.kind not in RESTRICTIONS, words.isdisjoint(f.subject.split()))
    )[:MAX_FACTS]


def _dialogue(situation: Situation, facts: list[Fact]) -> dict[str, Any]:
    return {
        "profile": [str(fact) for fact in facts],
        "conversation": [{"user": turn.said, "robot": turn.reply} for turn in situation.turns],
        "request": situation.text,
    }


def _surroundings(situation: Situation) -> dict[str, Any]:
    catalogue = situation.lexicon.catalogue
    endpoints: dict[str, Any] = {THIS_ARM: {"kind": "station", "place": catalogue.places[0]}}
    for key, endpoint in situation.endpoints.items():
        endpoints[key] = endpoint.model_dump(include={"kind", "place", "skills"})
    for key, description in endpoints.items():
        description["sees"] = situation.in_view_of(key)
    answers = {name: situation.verdict(name)[1].answer for name in catalogue.names}
    return {
        "catalogue": {item.name: item.tags for item in catalogue.objects},
        "forbidden": [name for name, answer in answers.items() if answer == "forbidden"],
        "doubtful": [name for name, answer in answers.items() if answer == "unknown"],
        "endpoints": endpoints,
        "unreachable": situation.unreachable,
        "seen": {place: names for place, names in situation.views.items() if names},
        "things": [
            {
                "name": t.name,
                "id": t.id,
                "rgb": np.round(t.colour, 2).tolist(),
                "box": np.round([t.low, t.high], 2).tolist(),
            }
            for t in situation.seen
            if sum(other.name == t.name for other in situation.seen) > 1
        ],
        "in_gripper": situation.held,
        "covered": situation.lids,
        "scene_memory": {name: place for name, place in situation.whereabouts.items() if name in answers},
        "unrecorded": [
            {"place": place, "objects": names} for place, names in situation.owed_updates().items()
        ],
        "done": [subtask.instruction for subtask in situation.done],
        "blocked": [subtask.instruction for subtask in situation.blocked],
        "tool_answers": situation.findings,
    }


def _schema(situation: Situation) -> dict[str, Any]:
    """The draft's schema, narrowed to the valid names for a server that enforces schemas."""
    schema = Draft.model_json_schema()
    names = list(situation.lexicon.catalogue.names)
    step, update = (schema["$defs"][part]["properties"] for part in ("PlanStep", "SceneUpdate"))
    step["endpoint"] = {"enum": [THIS_ARM, *situation.endpoints]}
    step["target"] = step["destination"] = {"enum": [*names, ""]}
    update["objects"] = {"type": "array", "items": {"enum": names}, "maxItems": len(names)}
    schema["properties"]["update_scene"]["maxItems"] = len(situation.views)
    schema["properties"]["reply"]["maxLength"] = MAX_REPLY_LENGTH
    schema["$defs"]["PlanStep"]["required"] = ["skill", "endpoint", "target", "destination", "instruction"]
    step["touches"]["items"] = {"enum": names}
    schema["$defs"]["Statement"]["required"] += ["person", "quote"]
    schema["$defs"]["Reading"]["required"] = ["requests", "statements"]
    del schema["properties"]["reading"]["default"]
    if situation.can_look_for < 1:
        del schema["properties"]["look_for"]
    schema["required"] += ["reading", "subtasks", *(["update_scene"] if situation.owed_updates() else [])]
    return schema
