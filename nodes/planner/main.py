"""Ports: the executive's queries in, and for a VLM the cameras' pictures; plans out."""

from concurrent.futures import Future, ThreadPoolExecutor, wait

from PIL import Image

from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import FRAMES, PLAN, QUERY
from carryon.messages.planning import Plan, Query
from carryon.nodes.planner.service import PlannerService


def answer(planner: PlannerService, query: Query, ports: Ports) -> None:
    try:
        plan = planner.answer(query)
    except CarryOnError as error:
        plan = Plan(
            task_id=query.request.task_id, round=query.round, decision="decline", reply="", error=str(error)
        )
    if plan:
        ports.send(PLAN, plan)


def main(settings: Settings) -> None:
    # An answer may wait for a model or another station. A cancel must get through meanwhile.
    worker = ThreadPoolExecutor(max_workers=1)
    planner = worker.submit(PlannerService, settings).result()
    ports = Ports(QUERY, FRAMES) if planner.sees_pictures else Ports(QUERY)
    pending: list[Future[None]] = []
    task_id = ""
    try:
        while True:
            for stream, query in ports.receive(timeout=0.5):
                if stream is FRAMES:
                    planner.cameras = {
                        name: Image.fromarray(f.rgb.copy()) for name, f in query.cameras.items()
                    }
                    continue
                task_id = query.request.task_id
                if query.ended:
                    planner.interrupt(task_id)
                pending.append(worker.submit(answer, planner, query, ports))
            while pending and pending[0].done():
                pending.pop(0).result()
    finally:
        planner.interrupt(task_id)
        wait(pending, timeout=2.0)  # for other stations' arms to be told


if __name__ == "__main__":
    run_node("planner", main)
