"""Answers the executive's queries."""

from carryon.catalogue import load_catalogue, mentioned
from carryon.memory.database import Database
from carryon.memory.entries import Change, Fact
from carryon.memory.users import UserMemory
from carryon.messages.planning import Decision, Plan, Query, Subtask
from carryon.settings import Settings

DIETS = {"vegetarian": "meat", "vegan": "meat"}


class PlannerService:
    """Knows diets by name, and serves the first suitable food in view."""

    def __init__(self, settings: Settings) -> None:
        self._catalogue = load_catalogue(settings.scene)
        self._database = Database(settings.home)
        self._subtasks: tuple[Subtask, ...] = ()

    def answer(self, query: Query) -> Plan | None:
        if query.ended:
            return None
        if query.round == 0:
            self._subtasks = ()
        decision, reply = ("act", "Done.") if query.done else self._decide(query)
        return Plan(
            task_id=query.request.task_id,
            round=query.round,
            decision=decision,  # type: ignore[arg-type]
            reply=reply,
            subtasks=self._subtasks,
            next="1" if self._subtasks and not query.done and query.request.mode != "plan" else "",
        )

    def _decide(self, query: Query) -> tuple[Decision, str]:
        text, memory = query.request.text, UserMemory(self._database, query.request.user)
        if diets := mentioned(text, tuple(DIETS)):
            memory.apply([Change(Fact("diet", diet)) for diet in diets], text, "built-in")
            return "noted", f"Noted: {', '.join(diets)}."
        banned = {DIETS[fact.subject] for fact in memory.facts() if fact.kind == "diet"}
        seen = {thing.name for thing in query.seen}
        items = [i for i in self._catalogue.objects if i.name in seen and not banned & set(i.tags)]
        named = mentioned(text, self._catalogue.names)
        targets = [i.name for i in items if (i.name == named[0] if named else "food" in i.tags)]
        if not targets:
            return "decline", "I see nothing suitable."
        target, destination = targets[0], named[1] if named[1:] else "bowl"
        instruction = f"put the {target} in the {destination}"
        self._subtasks = (Subtask(id="1", instruction=instruction, target=target, destination=destination),)
        return "act", f"I will {instruction}."
