"""`carryon eval` on a user's class and on scenes."""

import csv
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import policy_servers
from support.driving import BIN, CHECKOUT, answer, carryon, until

from carryon.bench.suites import run_suite
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.evaluation.evaluate import evaluate, paired_test
from carryon.evaluation.plan import EvalPlan
from carryon.evaluation.scene import touched_in
from carryon.evaluation.suite import Options
from carryon.evaluation.tables import write_tables
from carryon.evaluation.worlds import WorldChoice, open_world
from carryon.geometry import pointing_down

EXAMPLE = CHECKOUT / "examples" / "my_world.py"
POLICIES = f"""
import os, time, runpy, numpy as np
Homing = runpy.run_path({str(EXAMPLE)!r})["Homing"]

class Idle:
    def reset(self, instruction): print("noise on standard output")
    def infer(self, observation): return np.zeros((5, 2))
    def act(self, frames, state): return np.tile(state.T_base_tool, (8, 1, 1)), np.zeros(8)

class Hanging(Homing):
    def reset(self, instruction):
        with open(os.environ["RESETS"], "a") as log: log.write("x")
        if os.path.getsize(os.environ["RESETS"]) == 4: time.sleep(100)
"""
SCENE = """
catalogue: {objects: [{name: carrot}, {name: bowl}, {name: can}]}
world:
  objects:
    - {name: carrot, position: [0.45, -0.15]}
    - {name: bowl, position: [0.45, 0.2]}
    - {name: can, position: [0.6, 0.0]}
tasks:
  - {instruction: put the carrot in the bowl, goal: GOAL, timeout_s: 12}
"""


@pytest.fixture
def policies(tmp_path):
    (file := tmp_path / "a_&_b.py").write_text(POLICIES)
    return file


def scene(tmp_path, goal="[on, carrot, bowl]"):
    (file := tmp_path / "scene.yml").write_text(SCENE.replace("GOAL", goal))
    return str(file)


def measured(env, policies, harnesses=("bare",), disturbances=(), episodes=1, **more):
    plan = EvalPlan(
        WorldChoice(env), Settings(), policies, harnesses, disturbances, episodes=episodes, **more
    )
    return evaluate(plan, replays=False)


def test_a_users_class_gives_rows_paired_tests_and_every_table(policies, tmp_path):
    chosen = f"{EXAMPLE}:Homing", f"{policies}:Idle"
    result = measured(f"{EXAMPLE}:Reach", chosen, episodes=8, late=True)
    near, far, both, *idle = result.rows
    assert near["success"] == 1 and 0 < far["success"] < far["late_success"] == 1 and both["n"] == 16
    assert [(row["success"], row["contact"]) for row in idle] == [(0, None)] * 3
    assert result.comparisons[0]["p"] == pytest.approx(2 / 2**8)
    files = {kind: Path(file).read_text() for kind, file in write_tables(result, tmp_path).items()}
    assert all("my_world.py:Reach" in text.replace("\\", "") for text in files.values())
    assert (
        r"a\_\&\_b.py" in files["latex"] and "seeds 0 to 7" in files["latex"] and "a_&amp;_b" in files["html"]
    )
    assert [float(row["success"]) for row in csv.DictReader(files["csv"].splitlines())][:2] == [
        1,
        far["success"],
    ]


def test_the_paired_test_counts_only_the_seeds_that_differ():
    test = paired_test([True] * 50 + [True] * 5 + [False], [True] * 50 + [False] * 5 + [True])
    assert (test["only_first"], test["only_second"], test["p"]) == (5, 1, pytest.approx(14 / 64))


@pytest.mark.slow
def test_a_killed_run_resumes_and_two_jobs_give_the_rows_of_one(policies, tmp_path, monkeypatch):
    monkeypatch.setenv("RESETS", str(resets := tmp_path / "resets"))
    command = ["eval", "--env", f"{EXAMPLE}:Reach", "--policy", f"{policies}:Hanging", "--harness", "bare"]
    with subprocess.Popen([BIN / "carryon", *command]) as run:
        until(lambda: resets.exists() and resets.stat().st_size == 4)
        run.kill()
    rows = answer(*command, "--jobs", 2)["rows"]
    assert resets.stat().st_size == 21
    assert rows == measured(f"{EXAMPLE}:Reach", (f"{policies}:Hanging",), episodes=10).rows


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("[in, carot, bowl]", "Did you mean 'carrot'"),
        ("[inside, carrot, bowl]", "Unknown relation"),
        ("[in, carrot]", "two different things"),
        ("[open, bowl]", "a hinge or a slide"),
    ],
)
def test_a_goal_that_cannot_be_scored_is_refused(goal, message, tmp_path):
    with pytest.raises(CarryOnError, match=message):
        measured(scene(tmp_path, goal), ("expert",))


@pytest.mark.parametrize(
    ("method", "harnesses", "message"),
    [
        ("def step(self, action): return {}, 0.0, False, False, {}", ("bare",), "success as a bool"),
        ("def reset(self, task, seed): return {}", ("bare",), "must return a TaskSetup"),
        ("def tasks(self): return ['all']", ("bare",), "none of them 'all'"),
        ("def step(self, action): raise SystemExit('played')", ("bare", "shield"), "Try --harness bare"),
    ],
)
def test_a_world_that_cannot_be_scored_is_refused_at_once(method, harnesses, message, tmp_path):
    base = f"runpy.run_path({str(EXAMPLE)!r})['Reach']"
    (file := tmp_path / "world.py").write_text(f"import runpy\nclass World({base}):\n    {method}\n")
    with pytest.raises(CarryOnError, match=message):
        measured(f"{file}:World", (f"{EXAMPLE}:Homing",), harnesses)


def test_a_thing_that_the_built_in_segmenter_lacks_gets_the_simulators_masks(tmp_path):
    plan = EvalPlan(WorldChoice(path := scene(tmp_path)), Settings())
    assert plan.completed().masks("shield") == "builtin"
    Path(path).write_text(Path(path).read_text().replace("carrot", "block"))
    assert plan.completed().masks("shield") == "simulator"


def test_what_would_be_ignored_is_refused(tmp_path):
    for arguments, message in [
        (("metaworld", "UR5e"), "its own arm"),
        (("lunch", None, tmp_path), "would be ignored"),
        (("libero:objects",), "libero:object"),
    ]:
        with pytest.raises(CarryOnError, match=message):
            WorldChoice(*arguments)
    with pytest.raises(CarryOnError, match="has no `tasks`"):
        measured("household", ())
    with pytest.raises(CarryOnError, match="CARRYON_SCENE"):
        run_suite("nominal", Options(Settings(scene="household")))
    with pytest.raises(CarryOnError, match="ignore your policy"):
        run_suite("served", Options(Settings(policy="openpi-libero")))


def test_touching_a_named_bystander_is_a_contact_in_eval_and_in_bench(tmp_path):
    with open_world(WorldChoice(path := scene(tmp_path)), Settings(scene=path)) as world:
        world.begin("put the carrot in the bowl", 0)
        for spot, touched in (
            ((0.45, -0.15, 0.3), []),
            ((0.45, -0.15, 0.01), []),
            ((0.6, 0, 0.03), ["object/can"]),
        ):
            for _ in range(25):
                world.follow(pointing_down(spot), None, 1.0)
            assert world.score()["touched"] == touched
        assert list(touched_in(world.env.truths, ("carrot", "bowl"), 0.05)) == ["object/can"]


@pytest.mark.slow
def test_each_disturbance_strikes_the_script(tmp_path):
    result = measured(
        scene(tmp_path), ("expert",), disturbances=("none", "obstacle", "hand", "displace", "rough")
    )
    none, obstacle, hand, displace, rough = result.samples
    assert none["safe_success"] and obstacle["contact"] and hand["contact"] and not displace["success"]
    assert rough["end_state"] != none["end_state"] and all(
        sample["disturbed"] for sample in result.samples[1:]
    )


@pytest.mark.slow
def test_the_shield_leaves_a_clear_task_alone_and_recovery_earns_nothing_unaided(policies, tmp_path):
    bare, shielded = measured("lunch", ("expert",), ("bare", "shield"), tasks=("0",)).samples
    assert bare["success"] and shielded["success"] and not shielded["intervened"]
    assert shielded["steps"] <= 1.05 * bare["steps"]
    bare, full = measured(scene(tmp_path), (f"{policies}:Idle",), ("bare", "full")).samples
    assert not bare["success"] and full["recoveries"] and not full["unaided"]


@pytest.mark.slow
def test_a_server_is_evaluated_in_the_kitchen_and_a_silent_one_stops_the_run():
    prompts = []
    command = ["eval", "--env", "kitchen", "--task", 0, "--harness", "bare", "--episodes", 1, "--no-replays"]
    with policy_servers.openpi(lambda seen: prompts.append(seen["prompt"]) or np.zeros((15, 8))) as url:
        row, _ = answer(*command, "--policy", f"openpi-droid@{url}")["rows"]
    assert set(prompts) == {row["task"]} and row["success"] == 0
    assert (
        "cannot be reached"
        in json.loads(carryon(*command, "--policy", f"openpi-droid@{url}", "--json").stdout)["error"]
    )
