"""The demo, from a built wheel, outside the checkout, without activating the environment."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import imageio_ffmpeg
import pytest
from support.driving import CHECKOUT, answer

pytestmark = pytest.mark.slow


def install_wheel(folder):
    # A copy, as setuptools leaves a build folder whose stale files would enter later wheels.
    junk = shutil.ignore_patterns(".*", "build", "datasets", "__pycache__", "*.egg-info")
    source = shutil.copytree(CHECKOUT, folder / "source", symlinks=True, ignore=junk)
    subprocess.run(
        [sys.executable, "-m", "build", "--outdir", folder, source], check=True, capture_output=True
    )
    shutil.rmtree(source)
    venv.create(folder / "venv", symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "venv/bin/python"]
    subprocess.run([*pip, "install", "--quiet", "--no-deps", *folder.glob("*.whl")], check=True)
    # Borrows the dependencies. The editable install is a .pth file too, and those are not followed in turn.
    site_packages = next(folder.glob("venv/lib/*/site-packages"))
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "venv/bin/carryon"


def test_the_demo_tells_the_whole_story(tmp_path):
    environment = {
        key: value for key, value in os.environ.items() if key not in ("VIRTUAL_ENV", "PYTHONPATH")
    }
    command = [install_wheel(tmp_path), "demo", "--json"]
    done = subprocess.run(
        command,
        cwd=tmp_path,
        env=environment | {"PATH": os.defpath},
        capture_output=True,
        text=True,
        timeout=400,
    )
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert result["state"] == "succeeded"
    assert [(subtask["target"], subtask["destination"]) for subtask in result["subtasks"]] == [
        ("carrot", "bowl")
    ]
    assert result["shield_interventions"] >= 1
    assert result["recoveries"] >= 1
    assert "has left the gripper" in done.stderr
    assert imageio_ffmpeg.count_frames_and_secs(result["video"])[1] > 5
    audit = answer("audit", Path(result["episode"]))
    assert (audit["placed"], audit["collided"]) == (True, False)
