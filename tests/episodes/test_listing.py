import json
import shutil
import subprocess
import sys

import pytest
from support import made_up_episodes as made
from support.driving import CHECKOUT, carryon
from typer.testing import CliRunner

from carryon.cli.main import app
from carryon.config.settings import load_settings
from carryon.episodes.audit import audit
from carryon.episodes.labels import add_label
from carryon.episodes.reader import Episode
from carryon.errors import CarryOnError
from carryon.messages.planning import Request
from carryon.nodes.console.task_board import TaskBoard


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("episodes")
    made.episode(folder, "pp", "a")
    made.episode(folder, "ps", "b", "peanut bar", shield_interventions=1, recoveries=1)
    made.episode(folder, "pp", "c", "peanut bar", state="failed", code="timeout")
    made.episode(folder, "pp", "d", state="executing", code="")
    add_label(made.episode(folder, "pp", "e"), "ann", success=False)
    add_label(made.episode(folder, "pp", "f", "steak"), "ann", void=True, contact=True)
    shutil.copytree(CHECKOUT / "datasets/sample.zarr", folder / "sample.zarr")
    return folder


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "a b c d e f sample"),
        ("--outcome succeeded", "a b sample"),
        ("--outcome failed --outcome incomplete", "c d e"),
        ("--object Peanut_Bar", "b c"),
        ("--object bowl --outcome succeeded --not-shielded", "a"),
        ("--failure timeout", "c"),
        ("--failure misjudged", "e"),
        ("--failure collision", "f"),
        ("--recovered", "b"),
        ("--user nobody", ""),
    ],
)
def test_filters(command, folder, options, expected):
    listed = command("episodes", folder, *options.split())["episodes"]
    assert [entry["path"] for entry in listed] == [f"{folder / name}.zarr" for name in expected.split()]


@pytest.mark.parametrize(
    ("option", "hint"), [("--outcome=succeded", "succeeded"), ("--failure=timeot", "timeout")]
)
def test_a_misspelt_filter_is_no_empty_list(command, folder, option, hint):
    with pytest.raises(CarryOnError, match=f"Did you mean '{hint}'"):
        command("episodes", folder, option)


def test_damaged_episodes_are_named_and_the_rest_listed_as_plain_text(tmp_path):
    made.episode(tmp_path, "p", "good", request=Request(task_id="good", text="\x1b[2J[bold]hi\nthere"))
    for name, content in (
        ("cut", '{"format": 1, "st'),
        ("list", "[]"),
        ("new", '{"format":9,"steps":0,"complete":true}'),
    ):
        (tmp_path / f"{name}.zarr").mkdir()
        (tmp_path / f"{name}.zarr/.zattrs").write_text(content)
    done = carryon("episodes", tmp_path)
    assert done.stdout.splitlines()[1].endswith(" [2J[bold]hi there") and "\x1b" not in done.stdout
    assert all(f"{name}.zarr" in done.stderr for name in ("cut", "list", "new"))


def test_a_later_label_prevails_and_leaves_the_digests_whole(tmp_path):
    path = shutil.copytree(CHECKOUT / "datasets/sample.zarr", tmp_path / "sample.zarr")
    add_label(path, "ann", success=False, note="fell")
    add_label(path, "bo", success=True)
    assert Episode(path).labels.items() >= {"operator": "bo", "success": True, "note": "fell"}.items()
    assert audit(path, tmp_path).problems == []


def test_a_real_rigs_episode_is_audited_without_the_truth(folder, tmp_path):
    report = audit(folder / "a.zarr", tmp_path, against=folder / "b.zarr")
    assert report.facts["intact"] and "placed" not in report.facts
    assert "Only simulated episodes can be compared." in report.problems


def test_listing_loads_nothing_heavy(folder):
    code = (
        "import sys; from carryon.cli.main import app; app(sys.argv[1:], standalone_mode=False);"
        "assert not {'numpy', 'zarr', 'mujoco'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code, "episodes", folder, "--object", "bowl"], check=True)


def test_an_emptied_array_description_is_damage(tmp_path):
    path = shutil.copytree(CHECKOUT / "datasets/sample.zarr", tmp_path / "sample.zarr")
    (path / "state/joints/.zarray").write_text("")
    assert audit(path, tmp_path).problems == ["state/joints is missing or unreadable."]


def test_sizes_are_those_on_the_disk(command, folder):
    listed = command("episodes", folder)["episodes"]
    for entry in listed:
        taken = int(subprocess.check_output(["du", "-sB1", entry["path"]]).split()[0])
        assert entry["size"] == pytest.approx(taken, rel=0.03)


def test_deleting_follows_the_filters_and_asks_first(tmp_path):
    for name, user in (("a", "Ana "), ("b", "ben")):
        made.episode(tmp_path, "p", name, request=Request(task_id=name, text="Serve me", user=user))
        (tmp_path / f"{name}.mp4").touch()
    arguments = ["episodes", str(tmp_path), "--user", "ana", "--delete"]
    for reply in ("", "\n", "n\n"):
        refused = CliRunner().invoke(app, arguments, input=reply)
        assert refused.exit_code == 1 and "Delete 1 episode (" in refused.stderr
        assert (tmp_path / "a.zarr").exists()
    assert json.loads(CliRunner().invoke(app, [*arguments, "--json"], input="y\n").stdout)["deleted"] == 1
    assert sorted(path.name for path in tmp_path.glob("*.*")) == ["b.mp4", "b.zarr"]


def test_an_episode_that_is_being_recorded_is_not_deleted(command):
    settings = load_settings()
    (board := TaskBoard(settings)).hear_pulse(made.made_up.state(0))
    board.submit(Request(task_id="task", text="Serve me"), lambda request: None)
    path = made.episode(settings.episode_folder, "pp", state="executing", code="")
    assert command("episodes", "--delete", "--yes")["deleted"] == 0 and path.exists()
