"""Steps the executive by itself, on made-up inputs."""

from support import made_up

from carryon.config.settings import Settings
from carryon.memory.database import Database
from carryon.messages.control import Directive, Release, Verdict
from carryon.messages.planning import Plan, Query, Request, Subtask
from carryon.messages.recovery import RecoveryReport
from carryon.messages.tasks import Command, Reply, Status
from carryon.nodes.executive.admission.diets import DietCheck
from carryon.nodes.executive.inputs import Inputs
from carryon.nodes.executive.machine import Executive
from carryon.nodes.executive.task import Workplace
from carryon.world.catalogue import Catalogue

CATALOGUE = Catalogue(objects=[{"name": name} for name in ("carrot", "bread", "bowl")])
CANDIDATE = Subtask(id="1", instruction="put the carrot in the bowl", target="carrot", destination="bowl")
IN_HAND = {"grasping": True, "tool": (0.5, 0, 0.2), "carrot": (0.5, 0, 0.2)}
TAKEOVER = {"kind": "takeover", "operator": "ana", "reason": "a check", "allowed": ("jog", "retarget")}


class Driver:
    """Plays every other node."""

    def __init__(self, operator_timeout_s=20.0, catalogue=CATALOGUE, **place):
        self.database = Database(Settings().home)
        diets = DietCheck(catalogue, self.database)
        self.executive = Executive(Workplace(catalogue.names, diets, True, operator_timeout_s, **place))
        self.step, self.commands, self.tasks, self.sent = 0, 0, 0, []

    def last(self, kind):
        return next((message for message in reversed(self.sent) if isinstance(message, kind)), None)

    status = property(lambda self: self.last(Status))
    directive = property(lambda self: self.last(Directive) or Directive())

    def submit(self, mode="run", text=CANDIDATE.instruction, **fields):
        self.tasks += 1
        self.executive.submit(Request(task_id=str(self.tasks), text=text, mode=mode, **fields))

    def plan(self, subtask=CANDIDATE, **fields):
        if query := self.last(Query):
            given = {"decision": "act", "reply": "", "subtasks": (subtask,), "next": subtask.id} | fields
            self.executive.accept(Plan(task_id=query.request.task_id, round=query.round, **given))

    def command(self, **fields):
        self.commands += 1
        task_id = self.status.request.task_id if self.status else ""
        self.executive.command(Command(task_id=task_id, number=self.commands, **fields))
        self.sent += self.executive.drain()
        return self.last(Reply)

    def run(
        self,
        steps=1,
        blind=False,
        verdict="running",
        skill="running",
        shield=None,
        carrot=made_up.CARROT,
        also=(),
        in_hand=0,
        late=0,
        **arm,
    ):
        """With `late`, the clock is real time, and the newest release is so many steps old."""
        for _ in range(steps):
            self.step += 1
            state, epoch = made_up.state(self.step, **arm), self.directive.epoch
            answered = made_up.state(self.step - late)
            release = {"action": "pass", "proposed": True, "captured": 0.0 if blind else answered.time}
            self.executive.step(
                Inputs(
                    state,
                    None if blind else made_up.sightings(self.step, carrot, *also),
                    Release(**answered.stamp, epoch=epoch, **release | (shield or {})),
                    Verdict(epoch=epoch, status=verdict, evidence="as told", step_in_hand=in_hand),
                    RecoveryReport(epoch=epoch, status=skill),
                    made_up.state(self.step - 1) if late else None,
                )
            )
            self.sent += self.executive.drain()
        return self.status

    def start(self, subtask=CANDIDATE, **world):
        self.submit()
        self.run(4)
        self.plan(subtask)
        self.run(2, **world)
        return self

    def carry(self):
        self.start().run(grasping=True, tool=made_up.CARROT)
        assert self.run(10, **IN_HAND).phase == "transfer"
        return self
