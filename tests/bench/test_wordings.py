import json
import os
from pathlib import Path

import pytest
from typer.testing import CliRunner

from carryon.bench.planning import DATA
from carryon.bench.suites import run_suite
from carryon.cli.main import app
from carryon.config.settings import Settings
from carryon.config.yaml_files import read_yaml
from carryon.errors import CarryOnError
from carryon.evaluation.suite import Options
from carryon.training.reader.examples import bare, examples

OBJECTS = {"toner": [], "crate": ["container"], "tray": ["container"]}
TURNS = [["ana", "Hello there"], ["ana", "put the toner in the crate"]]


def test_a_file_is_played_and_scored(tmp_path):
    cases = [
        {"objects": OBJECTS, "turns": TURNS, "moves": [[["toner"], ["crate"]]]},
        {"objects": OBJECTS, "turns": TURNS, "moves": [[["toner"], ["tray"]]]},
        {"objects": OBJECTS, "turns": TURNS, "forbidden": ["toner"]},
    ]
    path = tmp_path / "mine.jsonl"
    path.write_text("\r\n".join(map(json.dumps, cases)) + "\r\n\r\n", encoding="utf-8-sig")
    command = ["bench", "wordings", "--data", str(path), "--json", "--no-report"]
    output = json.loads(CliRunner().invoke(app, command, catch_exceptions=False).stdout)
    assert [[turn["moves"] for turn in case] for case in output["cases"]] == [[[], [["toner", "crate"]]]] * 3
    row = output["rows"][-1]
    assert (row["correct"], row["wrong_move"], row["forbidden"]) == (1 / 3, 2 / 3, 1 / 3)


def test_a_bad_line_is_named(tmp_path):
    (path := tmp_path / "mine.jsonl").write_text(json.dumps({"objects": OBJECTS, "turns": TURNS}) + "\n{}")
    with pytest.raises(CarryOnError, match="line 2"):
        run_suite("wordings", Options(Settings(), data=path))


@pytest.mark.slow
def test_peoples_requests_that_were_not_tuned_on(tmp_path):
    if not (data := os.environ.get("CARRYON_TEST_DATA")):
        pytest.skip("CARRYON_TEST_DATA is not set")
    lines = (Path(data) / "alfred" / "requests.jsonl").read_text().splitlines()
    (path := tmp_path / "even.jsonl").write_text("\n".join(lines[1::2]))
    row = run_suite("wordings", Options(Settings(), data=path))[-1]
    assert row["correct"] >= 0.9 and row["wrong_move"] <= 0.01


@pytest.mark.extras
def test_no_reported_sentence_is_in_the_training_data():
    wordings = read_yaml(DATA / "held_out.yml")
    reported = [text for dialogue in wordings.pop("lunch") for text in dialogue["say"]]
    slots = {"a": "ham", "b": "cheese", "x": "carrot", "activity": "gym"}
    reported += [text.format(**slots) for group in wordings.values() for text in group]
    trained = {bare(" ".join(word.text for word in example.words)) for example in examples()}
    assert trained.isdisjoint(map(bare, reported))
