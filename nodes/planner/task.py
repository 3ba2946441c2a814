"""One request from start to end: what is pending, what runs elsewhere, and when to plan again."""

from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from threading import Event

from PIL.Image import Image

from carryon.config.rig import THIS_ARM
from carryon.errors import CarryOnError
from carryon.memory.entries import Turn
from carryon.messages.planning import Decision, Plan, Query, Request, Subtask
from carryon.world.catalogue import plain

from .backends.schema import MAX_STEPS, PlanProposal, PlanStep
from .deliberation import Deliberation
from .endpoints import EndpointResult, Runner
from .validator import step_problem
from .views import sort_into_places

MAX_PLANS = 40


class TaskPlan:
    def __init__(self, request: Request, deliberation: Deliberation, runner: Runner) -> None:
        self.request = request
        self.stop = Event()
        self._deliberation, self._situation, self._runner = deliberation, deliberation.situation, runner
        self._pool = ThreadPoolExecutor(max(1, len(self._situation.endpoints)))
        self._pending: dict[Subtask, PlanStep] = {}
        self._running: dict[Future[EndpointResult], Subtask] = {}
        self._on_arm: Subtask | None = None
        self._retried: set[str] = set()
        self._plans = self._last_id = 0
        self._has_news = True
        self._decision: Decision = "decline"
        self._reply = ""
        self._proposal = PlanProposal(decision="decline", reply="")
        self._is_cut_short = False
        """The last plan had more to do than one plan may hold."""

    def advance(self, query: Query, cameras: dict[str, Image]) -> Plan:
        """Takes in the arm's report, and works until this arm has something to do or all has ended."""
        error, self._situation.cameras = "", cameras
        if on_arm := self._on_arm:
            self._on_arm = next((subtask for subtask in query.subtasks if subtask.id == on_arm.id), on_arm)
        try:
            if not self._retries(query):
                self._take_report(query)
                self._on_arm = self._work()
        except CarryOnError as failure:
            error, self._on_arm = str(failure), None
        situation = self._situation
        subtasks = (*situation.done, *self._running.values(), *filter(None, [self._on_arm]), *self._pending)
        has_ended = not self._on_arm and not self._pending
        looks = self._proposal.look_for and not error
        return Plan(
            task_id=self.request.task_id,
            round=query.round,
            # A request that was done only in part must not end as a success.
            decision="decline" if has_ended and self._proposal.is_partial else self._decision,
            look_for=situation.looked_for if looks else (),
            set_down=self._proposal.set_down and self.request.mode != "plan",
            reply=self._full_reply(),
            subtasks=subtasks,
            next=self._on_arm.id if self._on_arm else "",
            error=error,
            forbidden=situation.unsuitable(),
            conversation=situation.conversation,
            seen=tuple(thing.name for thing in query.seen),
        )

    def close(self) -> None:
        """Cancels what still runs elsewhere, and lets the conversation and the summariser have their part."""
        self.stop.set()
        self._pool.shutdown()
        turn = Turn(self.request.text, self._full_reply(), self._proposal.question)
        self._deliberation.user.add_turn(self._situation.conversation, turn)
        self._deliberation.summarise()

    def _full_reply(self) -> str:
        return " ".join(filter(None, (*self._situation.notes, self._reply)))

    def _retries(self, query: Query) -> bool:
        """An obstacle may have gone, so a blocked subtask gets one more try."""
        if not self._on_arm or query.blocked != self._on_arm.id or query.blocked in self._retried:
            return False
        self._retried.add(query.blocked)
        return True

    def _take_report(self, query: Query) -> None:
        situation = self._situation
        if self._on_arm:
            finished = self._on_arm.id in query.done
            (situation.done if finished else situation.blocked).append(self._on_arm)
            self._has_news |= not finished
        situation.seen, situation.held = query.seen, query.held
        if query.held and query.held not in situation.lexicon.labels:  # an earlier task's `look_for`
            situation.add_names([query.held])
        before = {*situation.local_places, *situation.in_view_of(THIS_ARM)}
        for place in situation.local_places:
            del situation.views[place]
        contents, situation.lids = sort_into_places(query.seen, situation.lexicon, query.held)
        uncovered = self._on_arm and "lid" in situation.lexicon.all_that_is(self._on_arm.target)
        situation.views = contents | situation.views
        situation.local_places = tuple(contents)
        situation.unrecorded = [
            *(place for place in situation.unrecorded if place in situation.views),
            *contents,
        ]
        appeared = {*contents, *situation.in_view_of(THIS_ARM)} - before
        self._has_news |= bool(uncovered or self._proposal.look_for or (appeared and self._pending))

    def _work(self) -> Subtask | None:
        """The next subtask for this arm, or None at the end."""
        while not self.stop.is_set():
            self._collect()
            self._has_news |= any(step_problem(step, self._situation) for step in self._pending.values())
            self._has_news |= self._is_cut_short and not self._pending and self.request.mode != "plan"
            if self._has_news and not self._running:
                self._plan()
            if not self._has_news:
                self._deliberation.record_views()
                if subtask := self._dispatch():
                    return subtask
            if not self._running:
                return None
            wait(self._running, return_when=FIRST_COMPLETED)
        raise CarryOnError("The task was cancelled.")

    def _plan(self) -> None:
        self._plans += 1
        if self._plans > MAX_PLANS:
            raise CarryOnError(f"The task has not ended after {MAX_PLANS} plans.")
        self._pending, self._has_news = {}, False
        draft = self._deliberation.plan()
        moved = any(map(_moves, self._situation.done))
        self._decision = "act" if moved and draft.decision == "noted" else draft.decision
        self._reply = draft.reply
        self._proposal = PlanProposal.model_construct(**dict(draft))
        self._is_cut_short = len(draft.subtasks) == MAX_STEPS
        if self._situation.blocked and not draft.subtasks:
            raise CarryOnError(f"The way is blocked: {self._situation.blocked[-1].instruction}.")
        for number, step in enumerate(draft.subtasks, 1):
            subtask = Subtask(
                id=str(self._last_id + number),
                instruction=step.instruction,
                target=step.target,
                destination=step.destination,
                target_id=step.target_id,
                destination_id=step.destination_id,
                contacts=tuple(step.touches) if step.skill == "do" else (),
                endpoint=step.endpoint,
                after=tuple(str(self._last_id + earlier) for earlier in step.after),
            )
            self._pending[subtask] = step
        self._last_id += len(draft.subtasks)

    def _dispatch(self) -> Subtask | None:
        """Starts every subtask that is ready and whose endpoint is free. This arm's is returned."""
        done = {subtask.id for subtask in self._situation.done}
        busy = {subtask.endpoint for subtask in self._running.values()}
        own = None
        for subtask in list(self._pending):
            held_back = self.request.mode == "plan" and _moves(subtask)
            if held_back or subtask.endpoint in busy or not done.issuperset(subtask.after):
                continue
            busy.add(subtask.endpoint)
            del self._pending[subtask]
            if subtask.endpoint == THIS_ARM:
                own = subtask
            else:
                endpoint = self._situation.endpoints[subtask.endpoint]
                self._running[self._pool.submit(self._runner, endpoint, subtask, self.stop)] = subtask
        return own

    def _collect(self) -> None:
        situation = self._situation
        for future in [future for future in self._running if future.done()]:
            subtask = self._running.pop(future)
            self._has_news |= not subtask.target
            try:
                finding = future.result()
            except CarryOnError as error:
                if subtask.target:
                    raise CarryOnError(
                        f"{subtask.endpoint} could not {subtask.instruction}: {error}"
                    ) from error
                situation.unreachable[subtask.endpoint] = str(error)
                continue
            situation.done.append(subtask)
            if finding.text:
                situation.findings.append(finding.text)
            place = situation.endpoints[subtask.endpoint].place
            if place and finding.objects is not None:
                names = dict.fromkeys(map(plain, finding.objects))
                situation.views[place] = tuple(name for name in names if name in situation.lexicon.labels)
                situation.unrecorded.append(place)


def _moves(subtask: Subtask) -> bool:
    """Whether an arm moves for it, as it doesn't for a look."""
    return bool(subtask.target) or subtask.endpoint == THIS_ARM
