import json
import shutil
from pathlib import Path

import pytest
from support.planning_kit import serving
from typer.testing import CliRunner

from carryon.cli.main import app
from carryon.config.settings import load_settings
from carryon.evaluation.closed_loop import Trial, play
from carryon.evaluation.recovery_replays import SimulatedReplays
from carryon.graph.launcher import running_graph
from carryon.messages.recovery import Attempt
from carryon.sim.world import World
from carryon.skills.library import BASE, Library, Revision
from carryon.skills.reflection.cases import RecoveryCase, read_cases, unresolved
from carryon.skills.reflection.rounds import Round
from carryon.skills.reflection.search import Search


@pytest.fixture
def library(tmp_path):
    (library := Library(tmp_path / "home")).start_from_base()
    return library


def case(id, target, shape, succeeded=False, **measured):
    return RecoveryCase(id, Path(id), succeeded, "", (Attempt(target=target, shape=shape, **measured),))


def test_at_most_three_failures_an_object_are_taken_and_none_twice(library):
    cases = [case(str(i), "can" if i < 5 else "bar", "", failure="unseen") for i in range(6)]
    assert [c.id for c in unresolved(cases, library)] == ["0", "1", "2", "5"]
    answer = Revision(scope="all", changes={"attempts": 2}, episodes=("0", "1", "2", "5"))
    library.add([answer], origin="reflection")
    assert [c.id for c in unresolved(cases, library)] == ["3", "4"]


class Scripted:
    def __init__(self, passes):
        self.passes = lambda case, version, quickly=False: passes(
            case, version.skill(case.target, case.shape)
        )

    def can_replay(self, case):
        return True


def test_the_search_finds_a_strategy_and_a_value_that_no_rule_names(library):
    cases = [case("1", "can", "tall"), case("2", "bar", "long"), case("3", "cup", "tall", succeeded=True)]
    needs = {"can": lambda s: s.nudge, "bar": lambda s: s.approach_speed < 0.12, "cup": lambda s: True}
    replayer = Scripted(lambda case, skill: needs[case.target](skill))
    (version,) = Round(library, cases, replayer, "").run(Search(replayer, generations=10))
    assert version.standing == "accepted" and all(replay.after for replay in version.replays)


def test_a_revision_that_helps_one_object_and_harms_another_is_kept_for_the_first_alone(library):
    cases = [case("1", "can", "tall"), case("2", "cup", "tall", succeeded=True)]
    replayer = Scripted(lambda case, skill: (skill.grasp_depth == 0.04) == (case.target == "can"))
    revision = Revision(scope="all", changes={"grasp_depth": 0.04}, episodes=("1",))
    made = [(v.revisions[0].scope, v.standing) for v in Round(library, cases, replayer, "").submit(revision)]
    assert made == [("all", "refused"), ("shape:tall", "refused"), ("object:can", "accepted")]


@pytest.mark.parametrize("outcome", [True, False])
def test_a_revision_that_makes_no_difference_is_refused(library, outcome):
    revision = Revision(scope="all", changes={"attempts": 5}, episodes=("1",))
    list(Round(library, [case("1", "can", "tall")], Scripted(lambda *_: outcome), "").submit(revision))
    assert library.current().number == BASE


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """Two episodes of the base skill: it fails on a can beside a wall, and succeeds with a flat bar."""
    home = tmp_path_factory.mktemp("recorded")
    Library(home).start_from_base()
    wall = {
        "name": "wall",
        "position": [0.574, -0.1, 0.09],
        "parts": [{"shape": "box", "size": [0.01, 0.15, 0.09]}],
    }
    settings = load_settings(home=home, scene="household", clock="lockstep", operator_timeout_s=0)
    with running_graph(settings) as graph:
        for name, obstacles in [("can", [wall]), ("peanut bar", [])]:
            objects = [{"name": name, "position": [0.53, -0.1]}, {"name": "bowl", "position": [0.45, 0.25]}]
            world = World.model_validate({"objects": objects, "obstacles": obstacles}).arranged(0)
            play(graph, Trial(world, name, "bowl", {"mode": "recover", "timeout_s": 4}), 0)
    return home / "episodes"


@pytest.fixture
def from_hardware(recorded, tmp_path):
    folder = shutil.copytree(recorded, tmp_path / "episodes", ignore=shutil.ignore_patterns("truth"))
    for file in folder.glob("*/.zattrs"):
        attributes = json.loads(file.read_text())
        digests = {key: value for key, value in attributes["sha256"].items() if not key.startswith("truth/")}
        file.write_text(json.dumps(attributes | {"sha256": digests}))
    return folder


def reflect(*arguments):
    result = CliRunner().invoke(app, ["reflect", *map(str, arguments), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


@pytest.mark.slow
def test_replays_refuse_a_harmful_revision_and_accept_a_helpful_one(recorded, library):
    cases = read_cases([recorded], pytest.fail)
    assert {c.target: c.succeeded for c in cases} == {"can": False, "peanut bar": True}
    with SimulatedReplays(load_settings()) as replays:
        reflection = Round(library, cases, replays, "")
        failure = unresolved(cases, library)[0]
        harmful = Revision(scope="all", changes={"lowest_grasp": 0.1}, episodes=(failure.id,))
        helpful = harmful.model_copy(update={"changes": {"max_tilt": 0.8, "max_offset": 0.05}})
        assert [version.standing for version in reflection.submit(harmful)] == ["refused"]
        assert library.current().number == BASE
        made = list(reflection.submit(helpful))
    assert (made[-1].replays[0].before, made[-1].replays[0].after) == (False, True)
    assert library.current().skill("can", failure.shape).max_tilt > 0


@pytest.mark.slow
def test_what_cannot_be_replayed_is_left_for_a_vlm(from_hardware, library):
    answer = reflect(from_hardware, "--proposer", "measurements")
    assert (answer["failures"], answer["versions"], answer["current"]) == (1, [], BASE)


@pytest.mark.slow
def test_a_vlm_gets_pictures_and_measurements_and_is_asked_again_after_a_refusal(
    from_hardware, library, tmp_path
):
    def answer(value):
        return json.dumps(
            {"reason": "r", "scope": "object", "changes": [{"name": "max_tilt", "value": value}]}
        )

    answers, asked = ["lean more!", answer(7), answer(0.6)], []

    def model(path, body, headers):
        asked.append(body["messages"][1]["content"])
        message = {"role": "assistant", "content": answers.pop(0)}
        return {
            "choices": [{"index": 0, "message": message}],
            "usage": {"prompt_tokens": 9, "completion_tokens": 1},
        }

    with serving(model) as url:
        (rig := tmp_path / "rig.yml").write_text(f"vlm: {{url: '{url}/v1', model: m}}")
        assert reflect(from_hardware, "--proposer", "vlm", "--rig", rig)["tokens"] == 30
    *pictures, document = asked[-1]
    assert len(pictures) == 2 and "planned_height" in document["text"]
    assert "less than or equal to 1.57" in json.loads(document["text"])["last_answer_refused"]
    assert [v.revisions[0].summary for v in library.pending()] == ["object:can: max_tilt = 0.6"]
