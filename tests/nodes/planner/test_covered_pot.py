"""The paper's covered pot, through the real graph and physics."""

import pytest

from carryon.config.settings import Settings
from carryon.graph.launcher import running_graph
from carryon.memory.database import Database
from carryon.memory.places import SceneMemory
from carryon.messages.planning import Request

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("food", "decision", "targets", "place"),
    [("carrot", "act", ["lid", "carrot"], "bowl"), ("steak", "decline", ["lid"], "pot")],
)
def test_a_vegetarian_gets_what_is_under_the_lid_only_if_it_suits(food, decision, targets, place):
    settings = Settings(scene=f"pot-{food}", clock="lockstep")
    with running_graph(settings) as graph:
        status = graph.station.serve(Request(task_id="lunch", text="I'm vegetarian. Serve me food."))
    assert status.went_well and status.decision == decision
    assert [subtask.target for subtask in status.subtasks] == targets
    remembered = SceneMemory(Database(settings.home)).whereabouts({"carrot": "pot"})
    assert {name: remembered[name] for name in ("carrot", "steak") if name in remembered} == {food: place}
