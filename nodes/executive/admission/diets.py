"""Holds every subtask to the user's diet and allergies, whoever proposed it."""

import re

from carryon.errors import CarryOnError
from carryon.memory.database import Database
from carryon.memory.foods import foods_in, phrases
from carryon.memory.lexicon import Lexicon
from carryon.memory.places import SceneMemory
from carryon.memory.suitability import FINE, Suitability
from carryon.memory.users import UserMemory
from carryon.messages.perception import Sighting, Sightings
from carryon.messages.planning import Request, Subtask
from carryon.tasks.instructions import roles
from carryon.world.catalogue import Catalogue, name_pattern, plain
from carryon.world.relations import lies_in

_LEFT_ALONE = re.compile(
    r"(?:\b(?:next to|beside|near|behind|in front of|away from|clear of|except|avoid|avoiding)"
    r"|(?:\bwithout|\bnot|n't) touch(?:ing)?|(?:,|\bbut) not) (?:the |an? )?$"
)
"""Stands before the name of a thing that an instruction does not ask to move."""
_PLACE = re.compile(r"\b(?:in|into|inside|on|onto|to|from|of|off|under|over) (?:\w+ ){0,2}$")
_WHATEVER = re.compile(r"\b(?:(?:every|any|some)thing|(?:them|it) all|things|objects|items)\b")


class DietCheck:
    def __init__(self, catalogue: Catalogue, database: Database) -> None:
        self._lexicon, self._database = Lexicon(catalogue), database

    def is_new(self, user: str) -> bool:
        return UserMemory(self._database, user).is_new

    def refusal(self, request: Request, subtask: Subtask, sightings: Sightings | None) -> str:
        """Why the subtask may not be done for the request's user, or nothing. Memory is read afresh."""
        seen = sightings.objects if sightings else ()
        try:
            facts = UserMemory(self._database, request.user).facts(request.conversation or request.task_id)
            places = self._whereabouts(seen)
        except CarryOnError as error:
            return str(error)
        suitability = Suitability(self._lexicon, facts)
        # The policy acts on the text, so a harmless destination counts only if the text agrees.
        agreed = roles(subtask.instruction, self._lexicon.catalogue.names)
        handled = self._handled(subtask, seen)
        is_vague = not (request.target or request.contacts or agreed[0] or self._names_an_object(subtask))
        in_view = [thing.name for thing in seen] if sightings else self._lexicon.catalogue.names
        for name in dict.fromkeys([*handled, *(in_view if is_vague else ())]):
            destination = subtask.destination if agreed == (name, subtask.destination) else ""
            contents = [thing for thing, place in places.items() if place == name]
            item, verdict = suitability.of_move(name, destination, contents)
            if verdict != FINE:
                suits = "does not suit" if verdict.answer == "forbidden" else "is not known to suit"
                inside = f" in the {name}" if item != name else ""
                hint = " The instruction may mean it. Name what is handled." * (name not in handled)
                return f"The {item}{inside} {suits} {request.user.strip()} ({verdict.reason}).{hint}"
        return ""

    def _names_an_object(self, subtask: Subtask) -> bool:
        """Whether a thing of the catalogue is named, other than as a place or as one to leave alone."""
        text = plain(subtask.instruction)
        before = (text[: m.start()] for m in name_pattern(self._lexicon.catalogue.names).finditer(text))
        return any(not (_LEFT_ALONE.search(words) or _PLACE.search(words)) for words in before)

    def _handled(self, subtask: Subtask, seen: tuple[Sighting, ...]) -> list[str]:
        """All that the policy may take the instruction to mean: things by name, by kind or by a last word."""
        lexicon, text = self._lexicon, plain(subtask.instruction)
        pattern = name_pattern(lexicon.catalogue.names)
        named = [m[1] for m in pattern.finditer(text) if not _LEFT_ALONE.search(text[: m.start()])]
        rest = " ".join(phrases(pattern.sub("_", text)))
        for word in sorted(foods_in(rest) | set(map(lexicon.usual_name, rest.split()))):
            named += lexicon.items(word) or ([word] if word in lexicon.edible else [])
        if _WHATEVER.search(rest):
            named += [thing.name for thing in seen]
        targets = subtask.target, *(step.target for step in subtask.steps)
        return list(dict.fromkeys(filter(None, (*targets, *subtask.contacts, *named))))

    def _whereabouts(self, seen: tuple[Sighting, ...]) -> dict[str, str]:
        """The container of each thing: as seen, or as remembered if the thing is out of view."""
        usual = {item.name: item.place for item in self._lexicon.catalogue.objects if item.place}
        places = SceneMemory(self._database).whereabouts(usual) | {thing.name: "" for thing in seen}
        containers = [thing for thing in seen if self._lexicon.is_container(thing.name)]
        return places | {
            thing.name: container.name
            for thing in seen
            for container in containers
            if thing is not container and lies_in(thing.points, container.points)
        }
