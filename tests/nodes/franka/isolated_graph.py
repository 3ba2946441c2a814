"""The whole graph on the real driver and franky-sim, in the order of a day in the lab.

test_isolated.py runs this in a network namespace. The rig's file changes nothing but the arm.
"""

import contextlib
import json
import os
import signal
import subprocess
from typing import NamedTuple

import numpy as np
import psutil
import pytest
from support.driving import BIN, answer, carryon, instruction, until
from support.stand_in_robot import ADDRESS, stand_in

from carryon.clients.station import Station, StationLostError
from carryon.config.arm import START_SPEED
from carryon.episodes.reader import Episode
from carryon.messages.control import ArmCommand
from carryon.robot.kinematics import fr3_chain, link_poses
from carryon.robot.model import HOME
from carryon.sim.world import load_world

PACE, SEED = 0.5, 0
SCENE = """
catalogue: {objects: [{name: carrot}, {name: bowl}]}
world: {objects: [carrot, bowl]}
"""
TIME, JOINTS, TOOL = 0, slice(1, 8), slice(8, 11)


class Lab(NamedTuple):
    robot: object
    options: list
    home: object


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    (folder / "scene.yml").write_text(SCENE)
    (folder / "rig.yml").write_text(f"arm: {{backend: fr3, address: {ADDRESS}, watchdog_s: 0.8}}")
    options = ["--rig", folder / "rig.yml", "--scene", folder / "scene.yml", "--seed", SEED]
    world = load_world(str(folder / "scene.yml"), SEED).arranged(SEED)
    with stand_in(folder, world, PACE) as robot:
        yield Lab(robot, options, folder / "home")


@pytest.fixture(autouse=True)
def shared_home(own_home, lab, monkeypatch):
    monkeypatch.setenv("CARRYON_HOME", str(lab.home))
    monkeypatch.setenv("CARRYON_OPERATOR_TIMEOUT_S", "1")


@pytest.fixture(scope="class")
def station(lab):
    def reach():
        assert up.poll() is None
        with contextlib.suppress(StationLostError):
            return Station.from_address_file(lab.home / "console.json")

    variables = {"CARRYON_HOME": str(lab.home), "CARRYON_OPERATOR_TIMEOUT_S": "1"}
    command = [BIN / "carryon", "up", *map(str, lab.options)]
    with subprocess.Popen(command, env=os.environ | variables) as up:
        try:
            station = until(reach, 300)
            until(station.view)
            yield station
        finally:
            with contextlib.suppress(subprocess.TimeoutExpired):
                up.wait(1.0)  # a graph that has broken says why
            up.send_signal(signal.SIGTERM)
    until(lambda: not lab.robot.controlled(), 10)


def operate(station, kind):
    return station.operate(ArmCommand(kind=kind, operator="ana"))


def speeds(trace):
    """Of the tool, over each 50 ms."""
    return np.linalg.norm(np.diff(trace[::5, TOOL], axis=0), axis=1) / 0.05


def under_way(lab, station):
    request, start = instruction(), lab.robot.trace(-1)[0, TOOL]
    station.submit(request)
    until(lambda: np.linalg.norm(lab.robot.trace(-1)[0, TOOL] - start) > 0.02)
    return request.task_id


def drift(lab, seconds=0.5):
    """How far any joint turns from now on."""
    first = len(lab.robot.trace())
    until(lambda: len(lab.robot.trace(first)) > 100 * seconds)
    return np.ptp(lab.robot.trace(first)[:, JOINTS], axis=0).max()


class TestADayInTheLab:
    def test_nothing_moves_before_arming(self, lab, station):
        status = station.serve(instruction())
        assert status.state == "rejected" and "not armed" in status.reason
        assert not lab.robot.controlled()
        assert answer("arm") == {"armed": True}
        assert lab.robot.controlled() and drift(lab) < 0.003

    def test_the_first_motion_is_slow_and_a_cancel_brakes(self, lab, station):
        first = len(lab.robot.trace())
        task_id = under_way(lab, station)
        assert speeds(lab.robot.trace(first)).max() > 0.02
        station.cancel(task_id).require_accepted()
        status = station.follow(task_id)
        assert status.code == "canceled" and drift(lab) < 0.003
        moving = speeds(lab.robot.trace(first))
        print(f"in the first 0.3 s: {(at_first := moving[moving > 0.01][:6].max()):.3f} m/s")
        assert at_first < 1.5 * START_SPEED

    def test_a_reflex_faults_the_task_until_an_operator_clears_and_arms(self, lab, station):
        task_id = under_way(lab, station)
        lab.robot.raise_reflex()
        status = station.follow(task_id)
        assert (status.state, status.code) == ("faulted", "arm_fault") and "cartesian_reflex" in status.reason
        assert "cartesian_reflex" in station.serve(instruction()).reason
        assert "not cleared" in operate(station, "arm").reason
        assert answer("clear") == {"cleared": True}
        assert not lab.robot.controlled() and drift(lab) < 0.003
        operate(station, "arm").require_accepted()

    def test_a_lost_connection_faults_the_task_and_nothing_resumes_by_itself(self, lab, station):
        task_id = under_way(lab, station)
        lab.robot.unplug()
        status = station.follow(task_id)
        assert (status.state, status.code) == ("faulted", "arm_fault") and "did not come" in status.reason
        until(lambda: "hand failed" in station.view()["arm"]["fault"])
        lab.robot.plug_in()
        assert drift(lab) < 0.003 and not lab.robot.controlled()
        until(lambda: operate(station, "clear").code == "accepted")
        operate(station, "arm").require_accepted()

    def test_disarming_in_motion_stops_the_task_and_hands_the_arm_back(self, lab, station):
        task_id = under_way(lab, station)
        operate(station, "disarm").require_accepted()
        assert not lab.robot.controlled() and drift(lab) < 0.003
        assert "not armed" in station.follow(task_id).reason
        operate(station, "arm").require_accepted()

    def test_home(self, lab, station):
        def distance():
            return np.linalg.norm(lab.robot.trace(-1)[0, TOOL] - link_poses(fr3_chain(), HOME)[8, :3, 3])

        assert distance() > 0.05
        assert answer("home")["state"] == "succeeded"
        assert distance() < 0.025

    def test_pick_and_place(self, lab, station):
        first, status = len(lab.robot.trace()), station.serve(instruction())
        assert status.state == "succeeded", [event.text for event in status.events]
        carrot, bowl = lab.robot.position("carrot"), lab.robot.position("bowl")
        assert np.linalg.norm((carrot - bowl)[:2]) < 0.06 and carrot[2] < 0.05
        episode, fastest = Episode(status.episode), speeds(lab.robot.trace(first)).max()
        held = episode["state/gripper_width"][episode["state/grasping"]]
        assert 0.015 < np.median(held) < 0.04
        print(f"the tool's top speed: {fastest:.3f} m/s")
        assert 0.15 < fastest < 0.3

    def test_a_graph_that_is_killed_in_a_reflex_starts_again_by_the_steps_that_it_prints(self, lab, station):
        lab.robot.raise_reflex()
        until(lambda: "cartesian_reflex" in station.view()["arm"]["fault"])
        (up,) = (child for child in psutil.Process().children() if "up" in child.cmdline())
        for process in (up, *up.children(recursive=True)):
            process.kill()
        refused = carryon("up", *lab.options)
        assert refused.returncode == 1 and "press and release the user stop" in " ".join(
            refused.stderr.split()
        )
        lab.robot.press_and_release_user_stop()
        task = ["--instruction", "put the carrot in the bowl", "--timeout", 1]
        assert (
            Episode(
                json.loads(carryon("run", *task, "--arm", "--json", *lab.options).stdout)["episode"]
            ).steps
            > 10
        )


def test_a_new_graph_is_never_armed_and_run_needs_a_yes(lab):
    first = len(lab.robot.trace())
    done = carryon(
        "run", "--instruction", "put the carrot in the bowl", *lab.options, stdin=subprocess.DEVNULL
    )
    assert done.returncode == 1 and "--arm" in done.stderr
    assert np.ptp(lab.robot.trace(first)[:, JOINTS], axis=0).max() < 0.003


def test_shadow_mode_releases_motion_and_moves_nothing(lab):
    first, task = len(lab.robot.trace()), ["--instruction", "put the carrot in the bowl", "--timeout", 2]
    result = answer("run", *task, "--shadow", "--arm", *lab.options)
    assert result["code"] == "shadow"
    assert np.isfinite(Episode(result["episode"])["released/joints"]).any()
    assert np.ptp(lab.robot.trace(first)[:, JOINTS], axis=0).max() < 0.003


def test_the_doctor_times_the_loop_without_taking_control(lab):
    first = len(lab.robot.trace())
    found = json.loads(carryon("doctor", *lab.options[:4], "--json").stdout)["findings"]
    assert [finding["subject"] for finding in found if not finding["ok"]] in ([], ["loop"])  # if loaded
    assert any("state to release takes" in finding["detail"] for finding in found), found[-1]
    assert np.ptp(lab.robot.trace(first)[:, JOINTS], axis=0).max() < 0.003
