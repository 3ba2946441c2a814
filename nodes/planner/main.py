"""Ports: the executive's queries in; plans out."""

from carryon.errors import CarryOnError
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import PLAN, QUERY
from carryon.messages.planning import Plan
from carryon.nodes.planner.service import PlannerService
from carryon.settings import Settings


def main(settings: Settings) -> None:
    planner = PlannerService(settings)
    ports = Ports(QUERY)
    while True:
        for _, query in ports.receive():
            try:
                plan = planner.answer(query)
            except CarryOnError as error:
                task_id = query.request.task_id
                plan = Plan(
                    task_id=task_id, round=query.round, decision="decline", reply="", error=str(error)
                )
            if plan:
                ports.send(PLAN, plan)


if __name__ == "__main__":
    run_node("planner", main)
