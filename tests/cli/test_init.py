import json
import shlex
from pathlib import Path
from typing import get_args

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from carryon.cli.init import SetUp
from carryon.cli.main import app
from carryon.config.preset import load_preset
from carryon.config.rig import load_rig
from carryon.errors import CarryOnError
from carryon.nodes.vla.served.differences import differences

POSE = "{position: [0.5, 0, 0.4], look_at: [0, 0, 0]}"


def init(setup, folder):
    done = CliRunner().invoke(app, ["init", setup, "--folder", str(folder), "--json"], catch_exceptions=False)
    path = folder / "rig.yml"
    path.write_text(path.read_text().replace("YOUR-ROBOT", "127.0.0.1").replace("YOUR-POSE", POSE))
    return json.loads(done.stdout), load_rig(path)


@pytest.mark.parametrize("setup", get_args(SetUp))
def test_each_set_up_loads_and_its_three_commands_parse(tmp_path, setup):
    facts, _ = init(setup, tmp_path / "my lab")
    assert len(facts["next"]) == 3 and all(Path(path).is_file() for path in facts["written"])
    for _, name, *arguments in map(shlex.split, facts["next"]):
        given = get_command(app).commands[name].make_context(name, arguments).params
        assert str(given["rig"]) == facts["written"][0]


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "objects.yml").write_text("mine")
    with pytest.raises(CarryOnError, match=r"objects\.yml exists"):
        init("fr3", tmp_path)
    assert (tmp_path / "objects.yml").read_text() == "mine" and not (tmp_path / "rig.yml").exists()


@pytest.mark.parametrize("preset", ["openpi-droid", "gr00t-droid"])
def test_the_doctor_names_how_an_fr3_differs_from_droid_and_finds_nothing_on_a_droid_rig(tmp_path, preset):
    def found(setup):
        rig = init(setup, tmp_path / setup)[1]
        return {f.subject: f.detail for f in differences(load_preset(preset), rig, rig.cameras.device_size)}

    assert found("droid") == {}
    details = found("fr3")
    assert "Franka Hand" in details["trained gripper"] and "640 by 480" in details["trained aspect"]
    assert "15 Hz" in details["trained rate"] and "q7 = 0.79" in details["trained home"]
