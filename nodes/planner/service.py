"""Answers the executive's queries."""

from PIL.Image import Image

from carryon.clients.embeddings import shared_embedder
from carryon.clients.vlm import connect
from carryon.config.rig import Rig, load_rig, secret
from carryon.config.scene_files import find_scene
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.memory.database import Database
from carryon.memory.lexicon import Lexicon
from carryon.memory.places import SceneMemory
from carryon.memory.users import UserMemory
from carryon.messages.planning import Plan, Query
from carryon.world.catalogue import MAX_THINGS, load_catalogue

from .backends.builtin import BuiltinBackend
from .backends.schema import Backend
from .backends.vlm import VlmBackend
from .deliberation import Deliberation
from .dialogue.listening import listen
from .endpoints import Runner, run_over_http
from .reader.reader import Reader
from .task import TaskPlan

MAX_NEW_NAMES = 8


class PlannerService:
    """Serves one task at a time."""

    def __init__(self, settings: Settings, rig: Rig | None = None, runner: Runner = run_over_http) -> None:
        self._rig = rig = rig or load_rig(settings.rig)
        self._runner = runner
        catalogue = load_catalogue(settings.scene)
        for key, endpoint in rig.endpoints.items():
            secret(endpoint.token_env)
            if endpoint.place in (catalogue.places[0], *catalogue.names):
                raise CarryOnError(
                    f"The place of the endpoint {key!r}, {endpoint.place!r}, is this arm's own."
                )
        places = {
            *catalogue.places,
            *(endpoint.place for endpoint in rig.endpoints.values() if endpoint.place),
        }
        embedder = shared_embedder()
        self._reader = Reader(Lexicon(catalogue), places, embedder)
        self.backend: Backend
        if rig.planner.backend == "vlm" and rig.vlm:
            self.backend = VlmBackend(connect(rig.vlm))
        else:
            self.backend = BuiltinBackend(catalogue, find_scene(settings.scene).parent, embedder)
        self.sees_pictures = isinstance(self.backend, VlmBackend)
        self.database = Database(settings.home)
        self.cameras: dict[str, Image] = {}
        """The latest pictures, which a VLM is shown."""
        self._task: TaskPlan | None = None

    def answer(self, query: Query) -> Plan | None:
        """The plan after the arm's latest report, or None once the executive has ended the task."""
        if query.ended or query.round == 0:
            self._close()
        if query.ended:
            return None
        if query.round == 0:
            self._task = self._start(query)
        if not self._task or self._task.request.task_id != query.request.task_id:
            raise CarryOnError("The planner was restarted in the middle of this task.")
        plan = self._task.advance(query, self.cameras)
        if not plan.next and not plan.look_for:
            self._close()
        return plan

    def interrupt(self, task_id: str) -> None:
        """From any thread: makes an `answer` that waits for other endpoints cancel their work and return."""
        if (task := self._task) and task.request.task_id == task_id:
            task.stop.set()

    def _start(self, query: Query) -> TaskPlan:
        request = query.request
        user, scene = UserMemory(self.database, request.user), SceneMemory(self.database)
        situation = listen(query, user, self._reader, self._rig.endpoints, self.sees_pictures)
        if self._rig.segmenter.reads_text:
            room = MAX_THINGS - sum(item.count for item in situation.lexicon.catalogue.objects)
            situation.can_look_for = min(MAX_NEW_NAMES, room)
        if told := dict(situation.reading.whereabouts):
            scene.tell(told)
            situation.notes += [f"I will look for the {name} at the {place}." for name, place in told.items()]
        deliberation = Deliberation(self.backend, self._rig.planner.attempts, user, scene, situation)
        deliberation.recall_scene()
        return TaskPlan(request, deliberation, self._runner)

    def _close(self) -> None:
        task, self._task = self._task, None
        if task:
            task.close()
