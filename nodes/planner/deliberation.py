"""Gets one valid plan from a back end, and writes that plan's updates to memory."""

from contextlib import suppress
from dataclasses import dataclass, field

from carryon.clients.vlm.base import BadAnswerError
from carryon.errors import CarryOnError
from carryon.memory.entries import RESTRICTIONS, Change, Fact
from carryon.memory.places import SceneMemory
from carryon.memory.users import UserMemory

from .backends.schema import Backend, Draft
from .dialogue.replies import about_lifting, not_served
from .situation import Situation
from .validator import Problem, as_change, completed, person_key, problems, update_problem


@dataclass
class Deliberation:
    backend: Backend
    attempts: int
    user: UserMemory
    scene: SceneMemory
    situation: Situation
    _stated: list[Fact] = field(default_factory=list, init=False)

    def plan(self) -> Draft:
        """An invalid draft goes back with the reasons. There is no default plan."""
        situation, names = self.situation, self.situation.lexicon.catalogue.names
        if situation.to_lift:
            return about_lifting(situation.to_lift, situation).proposal
        rejections: list[str] = []
        unsuitable: Problem | None = None
        for _ in range(self.attempts):
            try:
                draft = self.backend.propose(situation, rejections)
            except BadAnswerError as error:
                rejections = [*rejections, str(error)]
                continue
            draft = draft.but(subtasks=[completed(step, names) for step in draft.subtasks])
            statements = draft.reading.statements
            changes = [as_change(s, situation) for s in statements if not update_problem(s, situation)]
            situation.eaters += [
                person_key(eater) for wish in draft.reading.requests for eater in wish.eaters
            ]
            # A restriction that the draft itself states binds the draft, and every later one.
            stated = [change.fact for change in changes if not change.forget]
            if stated:
                self._stated += stated
                situation.bind([*situation.facts, *self._stated])
            found = problems(draft, situation)
            if not found:
                self._remember(changes, self.backend.name)
                situation.unread = []
                if draft.decision == "ask" and unsuitable and unsuitable.verdict.answer == "unknown":
                    break  # The program asks, since it can read the answer to its own question.
                self.record_views()
                if draft.look_for:
                    situation.add_names(draft.look_for)
                    situation.bind([*situation.facts, *self._stated])
                return draft
            unsuitable = next((problem for problem in found if problem.item), unsuitable)
            rejections = [*rejections, " ".join(problem.reason for problem in found[:6])]
        self.record_views()
        if unsuitable:
            return not_served(unsuitable.item, unsuitable.verdict, situation).proposal
        raise CarryOnError(f"No valid plan in {self.attempts} attempts. {rejections[-1]}")

    def record_views(self) -> None:
        """Brings scene memory up to what was seen. The validator has held `update_scene` to exactly that."""
        situation = self.situation
        owed = situation.owed_updates()
        situation.unrecorded = []
        if owed:
            self.scene.record(owed)
            self.recall_scene()

    def recall_scene(self) -> None:
        usual = {item.name: item.place for item in self.situation.lexicon.catalogue.objects if item.place}
        self.situation.whereabouts = self.scene.whereabouts(usual)

    def summarise(self) -> None:
        # What a model understood of a restriction is kept, even if none of its plans was valid.
        restrictions = [fact for fact in self._stated if fact.kind in RESTRICTIONS]
        self._remember([Change(fact) for fact in restrictions or self.situation.unread], self.backend.name)
        with suppress(CarryOnError):  # The task's outcome stands, whatever becomes of an afterthought.
            self._remember(self.backend.summarise(self.situation), "summary")

    def _remember(self, changes: list[Change], origin: str) -> None:
        situation = self.situation
        known = set(situation.facts) if changes else set()
        if news := [change for change in changes if (change.fact in known) == change.forget]:
            self.user.apply(news, situation.text, origin)
            situation.facts = self.user.facts(situation.conversation)
