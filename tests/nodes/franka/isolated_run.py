"""`carryon run --arm` on franky-sim, scored by that simulator's physics. ROBOT_SEEDS asks for more scenes."""

import os

import numpy as np
import pytest
from support.driving import answer
from support.stand_in_robot import ADDRESS, stand_in

from carryon.sim.world import load_world

ITEMS, VESSELS = ("carrot", "bread", "peanut bar", "steak"), ("bowl", "plate")
PACE = float(os.environ.get("ROBOT_PACE", 0.5))


@pytest.mark.parametrize("seed", range(1, 1 + int(os.environ.get("ROBOT_SEEDS", 1))))
def test_the_object_ends_in_its_vessel(tmp_path, monkeypatch, seed):
    monkeypatch.setenv("CARRYON_OPERATOR_TIMEOUT_S", "1")
    item, vessel = ITEMS[seed % 4], VESSELS[seed // 2 % 2]
    (tmp_path / "rig.yml").write_text(f"arm: {{backend: fr3, address: {ADDRESS}, watchdog_s: 0.8}}")
    with stand_in(tmp_path, load_world("lunch", seed).arranged(seed), PACE) as robot:
        task = ["--instruction", f"put the {item} in the {vessel}", "--seed", seed]
        result = answer("run", *task, "--rig", tmp_path / "rig.yml", "--arm")
        offset = robot.position(item) - robot.position(vessel)
        assert not robot.controlled()
    took = result["events"][-1]["time"] - result["events"][0]["time"]
    print(f"seed {seed}: {item}, {took:.1f} s, {result['holds']} holds, {result['recoveries']} recoveries")
    assert np.linalg.norm(offset[:2]) < 0.08 and abs(offset[2]) < 0.05
