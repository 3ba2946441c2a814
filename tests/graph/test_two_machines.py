"""Two daemons in network namespaces, joined by a cable that can be pulled. Their clocks disagree."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import numpy as np
import pytest
from support.driving import BIN, until

from carryon.episodes.reader import Episode

pytestmark = [
    pytest.mark.realtime,
    pytest.mark.skipif(
        os.geteuid() != 0 or not (shutil.which("ip") and shutil.which("cc")),
        reason="needs root, iproute2 and a C compiler",
    ),
]
ROBOT, MODELS = (f"carryon-{name}-{os.getpid()}" for name in ("robot", "models"))
ADDRESS = "192.0.2.1"


def ip(machine, words):
    subprocess.run(["ip", "-n", machine, *words.split()], check=True)


def on(machine, *command):
    return ["ip", "netns", "exec", machine, *map(str, command)]


@pytest.fixture(autouse=True)
def cable():
    with ExitStack() as stack:
        for machine in (ROBOT, MODELS):
            subprocess.run(["ip", "netns", "add", machine], check=True)
            stack.callback(subprocess.run, ["ip", "netns", "delete", machine])
        ip(ROBOT, f"link add cable type veth peer name cable netns {MODELS}")
        for machine, address in ((ROBOT, ADDRESS), (MODELS, "192.0.2.2")):
            for words in (f"address add {address}/24 dev cable", "link set cable up", "link set lo up"):
                ip(machine, words)
        yield


def skew(folder, seconds):
    """Every Python that has this folder on its path starts again, with a wall clock that is off."""
    library = folder / "skew.so"
    code = f"""#include <time.h>
    #include <unistd.h>
    #include <sys/syscall.h>
    int clock_gettime(clockid_t clock, struct timespec *now) {{
        int failed = syscall(SYS_clock_gettime, clock, now);
        if (clock == CLOCK_REALTIME) now->tv_sec += {seconds};
        return failed;
    }}"""
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=code, text=True, check=True)
    variables = f"os.environ | {{'LD_PRELOAD': '{library}'}}"
    again = f"os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], {variables})"
    (folder / "sitecustomize.py").write_text(f"import os, sys\n'LD_PRELOAD' in os.environ or {again}")
    return folder


@contextmanager
def both(tmp_path, clock_offset, *command):
    said = tmp_path / "said"
    with said.open("w") as log, ExitStack() as stack:
        arguments = on(ROBOT, BIN / "carryon", *command, "--listen", ADDRESS)
        robot = stack.enter_context(subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=log))
        stack.callback(robot.terminate)
        until(lambda: "carryon join" in said.read_text() or robot.poll() is not None)
        token, _, _, address = said.read_text().partition("run: ")[2].split()[:4]
        variables = [
            token,
            f"CARRYON_HOME={tmp_path / 'models'}",
            f"PYTHONPATH={skew(tmp_path, clock_offset)}",
        ]
        later = ["unshare", "--time", "--monotonic", 5000]
        models = subprocess.Popen(on(MODELS, *later, "env", *variables, BIN / "carryon", "join", address))
        stack.callback(models.terminate)
        yield robot, said
        robot.terminate()
        assert models.wait(60) == 0


def task(*arguments):
    done = subprocess.run(on(ROBOT, BIN / "carryon", *arguments, "--json"), capture_output=True)
    return json.loads(done.stdout)


def test_the_demo_passes_across_two_daemons(tmp_path):
    with both(tmp_path, 3600, "demo", "--json") as (robot, said):
        result = json.loads(robot.communicate(timeout=150)[0])
    assert result.get("state") == "succeeded", said.read_text()
    assert result["recoveries"] >= 1 and result["shield_interventions"] >= 1


def test_pulling_the_cable_stops_the_arm_with_its_load(tmp_path):
    with both(tmp_path, -3600, "up") as (_, said):
        until(lambda: "is running" in said.read_text())
        slowly = ["--instruction", "put the carrot in the bowl", "--json"]
        with ExitStack() as stack:
            asking = subprocess.Popen(on(ROBOT, BIN / "carryon", "ask", *slowly), stdout=subprocess.DEVNULL)
            stack.enter_context(asking)
            stack.callback(asking.terminate)  # after a failure it would wait for an operator
            watch = "from carryon.clients.station import Station\n"
            watch += "from carryon.config.settings import Settings\n"
            watch += "from support.driving import until\n"
            watch += "s = Station.from_address_file(Settings().address_file)\n"
            watch += "until(lambda: s.latest().phase in ('lift', 'transfer'))"
            until(lambda: "error" not in task("task", "status"))
            subprocess.run(on(ROBOT, BIN / "python", "-c", watch), check=True, cwd=BIN.parents[1] / "tests")
            ip(MODELS, "link set cable down")
            until(lambda: task("task", "status")["state"] == "needs_human")
            result = task("task", "cancel")
        ip(MODELS, "link set cable up")
    episode = Episode(result["episode"])
    last_motion = np.flatnonzero(np.isfinite(episode["released/joints"]).reshape(episode.steps, -1).any(1))[
        -1
    ]
    assert np.abs(episode["state/joint_velocities"][last_motion + 10 :]).max() < 0.02
    assert result["holds"] >= 1 and episode["state/grasping"][-1]
    assert np.diff(episode["time"]).max() < 0.5  # the robot's own nodes went on
