"""The command line, with the real graph behind it."""

import os
import signal
import socket
import subprocess

import numpy as np
import psutil
import pytest
import zarr
from support.driving import BIN, CHECKOUT, alive, answer, carryon, until

from carryon.episodes.reader import Episode

CATALOGUE = "catalogue: {objects: [{name: carrot}, {name: bowl}]}\n"


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (None, "Unknown scene"),
        ("catalogue: [", "not valid YAML"),
        (CATALOGUE, "needs the key 'world'"),
        (CATALOGUE + "world: {objects: [{name: carot}]}", "Did you mean 'carrot'"),
        (CATALOGUE + "world: {object: []}", "world.object: unknown key"),
    ],
)
def test_a_bad_scene_gives_one_message(tmp_path, scene, words):
    if scene:
        (tmp_path / "scene.yml").write_text(scene)
    done = carryon("run", "Serve me food", "--scene", tmp_path / "scene.yml")
    assert done.returncode == 1
    assert [words in line for line in done.stderr.splitlines()] == [True]


def test_missing_egl_gives_one_message():
    done = carryon(
        "run", "Serve me food", env=os.environ | {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}
    )
    assert done.returncode == 1
    assert ["EGL" in line for line in done.stderr.splitlines()] == [True]


@pytest.mark.slow
def test_an_instruction_about_an_unknown_object_fails_without_motion():
    result = answer("run", "--instruction", "put the unicorn in the bowl", exit_code=1)
    assert "carrot" in result["reason"]
    assert np.isnan(Episode(result["episode"])["released/joints"]).all()


@pytest.mark.slow
def test_what_is_hidden_does_not_change_the_first_plan(tmp_path, monkeypatch):
    plans = []
    for scene in ("pot-carrot", "pot-steak"):
        monkeypatch.setenv("CARRYON_HOME", str(tmp_path / scene))
        result = answer("plan", "Serve me food", "--scene", scene)
        plans.append({key: result[key] for key in ("decision", "reply", "subtasks", "seen")})
    assert plans[0] == plans[1]
    assert plans[0]["subtasks"][0]["target"] == "lid"


@pytest.mark.parametrize("mishap", ["ctrl-c", "launcher killed", "shield killed", "recorder killed"])
@pytest.mark.slow
def test_a_mishap_leaves_no_process_and_an_episode_that_opens(tmp_path, mishap):
    command = [BIN / "carryon", "run", "--instruction", "put the carrot in the bowl"]
    command = ["env", "--default-signal=INT", *command]  # a shell's background jobs ignore Ctrl-C
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    path = until(lambda: [p for p in (tmp_path / "home/episodes").glob("[0-9]*") if Episode(p).steps])[0]
    family = process.children(recursive=True)
    assert len(family) >= 12
    if mishap == "ctrl-c":
        process.send_signal(signal.SIGINT)
    elif mishap == "launcher killed":
        process.kill()
    else:
        next(member for member in family if f"{mishap.split()[0]}/main.py" in member.cmdline()[-1]).kill()
    errors = process.communicate(timeout=60)[1]
    assert process.returncode != 0
    assert "Traceback" not in errors
    if mishap == "launcher killed":
        until(lambda: not alive(family), 30)
    elif mishap != "ctrl-c":
        assert f"The {mishap.split()[0]} node died" in errors
    assert not alive(family)
    episode = Episode(path)
    assert not episode.complete
    assert episode["state/joints"].shape == (episode.steps, 7)
    assert zarr.open_group(path, mode="r")["external/rgb"][episode.steps - 1].any()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


@pytest.mark.realtime
def test_ask_reaches_a_graph_that_dora_started(tmp_path):
    assert "carryon up" in answer("ask", "Hello", exit_code=1)["error"]
    (tmp_path / "nodes").symlink_to(CHECKOUT / "nodes")
    (tmp_path / "dataflow.yml").write_text((CHECKOUT / "dataflow.yml").read_text())
    ports = {"DORA_COORDINATOR_PORT": free_port(), "DORA_DAEMON_LOCAL_LISTEN_PORT": free_port()}
    activated = os.environ | ports | {"PATH": f"{BIN}:{os.environ['PATH']}", "VIRTUAL_ENV": str(BIN.parent)}

    def dora(*arguments):
        subprocess.run(
            [BIN / "dora", *arguments],
            cwd=tmp_path,
            env=activated,
            check=True,
            timeout=120,
            stdout=subprocess.DEVNULL,
        )

    try:
        dora("up")
        dora("start", "dataflow.yml", "--detach")
        until(lambda: "no task yet" in carryon("task", "status").stderr)
        assert answer("ask", "I am a vegetarian", "--user", "ana")["decision"] == "noted"
        result = answer("ask", "Serve me food", "--user", "ana")
        assert (result["state"], result["subtasks"][0]["target"]) == ("succeeded", "carrot")
        assert "already running" in carryon("up").stderr
    finally:
        dora("down", "--force")
