"""`carryon plan` in simulation, without a graph: a picture from each camera, the segmenter, the planner."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from PIL import Image

from carryon.cli.output import Output, say
from carryon.clients.embeddings import fetch_embedding_model
from carryon.config.rig import Rig, rig_for
from carryon.config.settings import Settings
from carryon.memory.user_names import new_user_notice
from carryon.memory.users import UserMemory
from carryon.messages.perception import Sightings
from carryon.messages.planning import Plan, Query, Request, Seen
from carryon.messages.rig import Frames
from carryon.messages.tasks import Event, ResultCode, Status, TaskState
from carryon.nodes.planner.public import PlannerService
from carryon.nodes.segmenter.public import Segmentation, needs_models
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.world import load_world
from carryon.world.catalogue import load_catalogue

_ENDS: dict[str, tuple[TaskState, ResultCode]] = {
    "ask": ("needs_human", "question"),
    "decline": ("rejected", "declined"),
    "error": ("failed", "planner_error"),
}


def needs_graph(settings: Settings) -> bool:
    """Real devices and the segmenter's large models have their start-up in the nodes."""
    rig = rig_for(settings)
    is_simulated = rig.arm.backend == rig.cameras.backend == "mujoco" and rig.segmenter.backend == "builtin"
    return not is_simulated or needs_models(load_catalogue(settings.scene), rig.segmenter)


def plan_alone(settings: Settings, request: Request, output: Output) -> Status:
    rig = rig_for(settings)
    fetch_embedding_model(say)
    with ThreadPoolExecutor(1) as worker:  # The planner loads while the cameras draw.
        loading = worker.submit(PlannerService, settings, rig)
        frames, sightings = _look(settings, rig)
        seen = tuple(Seen.of(sighting) for sighting in sightings.objects)
        plan, is_new = worker.submit(_decide, loading.result(), request, frames, seen).result()
    state, code = _ENDS.get("error" if plan.error else plan.decision, ("succeeded", "done"))
    texts = (("executive", new_user_notice(request.user) * is_new), ("planner", plan.error or plan.reply))
    events = tuple(Event(step=0, time=0.0, source=source, text=text) for source, text in texts if text)
    for event in events:
        output.narrate(event)
    return Status(
        **frames.stamp,
        request=replace(request, images=()),
        state=state,
        code=code,
        reason=plan.error,
        decision=plan.decision,
        reply=plan.reply,
        subtasks=plan.subtasks,
        conversation=plan.conversation,
        seen=plan.seen,
        new_user=is_new,
        events=events,
    )


def _look(settings: Settings, rig: Rig) -> tuple[Frames, Sightings]:
    world = load_world(settings.scene, settings.seed, rig.robot)
    cameras = Cameras(world, settings.seed, rig.cameras)
    frames = cameras.capture(Simulation(world, settings.seed, 0, rig.period).truth(0))
    cameras.close()
    seen = Segmentation(settings).step(frames, None)
    assert seen is not None
    return frames, seen[1]


def _decide(
    planner: PlannerService, request: Request, frames: Frames, seen: tuple[Seen, ...]
) -> tuple[Plan, bool]:
    """On the thread that opened the planner's memory."""
    is_new = UserMemory(planner.database, request.user).is_new
    planner.cameras = {name: Image.fromarray(frame.rgb) for name, frame in frames.cameras.items()}
    plan = planner.answer(Query(request=request, round=0, seen=seen))
    planner.database.close()
    assert plan is not None
    return plan, is_new
