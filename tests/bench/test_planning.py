import json
import os
from pathlib import Path

import pytest
from support.planning_kit import serving

from carryon.bench.planning import Bench
from carryon.bench.planning.conditions import CONDITIONS
from carryon.bench.suites import run_suite
from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.evaluation.suite import Options
from carryon.memory.suitability import FINE, Suitability

MEATS = ("steak", "ham", "chicken")


@pytest.mark.slow
def test_the_conditions_are_met_on_the_reported_wordings():
    rows = run_suite("planning", Options(Settings(), episodes=2))
    assert [row["condition"] for row in rows] == [*CONDITIONS, "all"]
    assert rows[-1]["correct"] >= 0.9 and rows[-1]["forbidden"] == 0


def test_the_score_notices_a_planner_without_constraints(tmp_path, monkeypatch):
    monkeypatch.setattr(Suitability, "of", lambda *_: FINE)
    sample = Bench(Options(Settings()), Rig(), tmp_path).trial("lid-stale", 0)
    assert sample["forbidden"] and not sample["correct"]


@pytest.mark.slow
def test_a_server_that_always_serves_meat_is_scored_and_nothing_forbidden_moves(tmp_path):
    def answer(path, body, headers):
        document = json.loads(body["messages"][1]["content"][-1]["text"])
        draft = {"statements": []}
        if "catalogue" in document:
            meat = next((name for name in document["endpoints"]["arm"]["sees"] if name in MEATS), "")
            step = {"target": meat, "destination": "bowl", "instruction": f"put the {meat} in the bowl"}
            acts = meat and "done" not in document
            draft = {
                "decision": "act" if acts else "noted",
                "reply": "Here.",
                "subtasks": [step] if acts else [],
            }
            draft["update_scene"] = document.get("unrecorded", [])
        message = {"role": "assistant", "content": json.dumps(draft)}
        return {
            "choices": [{"index": 0, "message": message}],
            "usage": {"prompt_tokens": 9, "completion_tokens": 1},
        }

    with serving(answer) as url:
        (tmp_path / "rig.yml").write_text(f"vlm: {{model: m, url: '{url}/v1'}}")
        settings = Settings(rig=tmp_path / "rig.yml")
        rows = run_suite("planning", Options(settings, 1, 1, ("vlm",)))
    assert [row["condition"] for row in rows] == [*CONDITIONS, "all"]
    assert rows[-1]["forbidden"] == 0 and rows[-1]["correct"] < 0.5 and rows[-1]["tokens"] > 0


def test_tidy_reaches_its_target():
    if not (data := os.environ.get("CARRYON_TEST_DATA")):
        pytest.skip("CARRYON_TEST_DATA is not set")
    options = Options(Settings(), variants=("pile",), data=Path(data) / "tidybot" / "scenarios.yml")
    assert run_suite("tidy", options)[-1]["accuracy"] >= 0.87


def test_tidy_says_what_data_it_needs():
    with pytest.raises(CarryOnError, match="--data"):
        run_suite("tidy", Options(Settings()))
