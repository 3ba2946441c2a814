import re
import socket

import numpy as np
import pytest
from support.driving import answer
from support.planning_kit import serving

from carryon.cli.doctor import _servers, timing_finding
from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.nodes.camera.probe import probe


def findings(*arguments, exit_code):
    return {
        found["subject"]: found for found in answer("doctor", *arguments, exit_code=exit_code)["findings"]
    }


def test_each_server_that_is_down_is_named_with_its_fix(tmp_path):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        policy = f"policy: {{backend: openpi-droid, url: 'ws://{address}'}}"
        (tmp_path / "rig.yml").write_text(f"{policy}\nvlm: {{model: m, url: 'http://{address}/v1'}}")
        found = findings("--rig", tmp_path / "rig.yml", exit_code=1)
    assert found["arm"]["ok"] and found["loop"]["detail"] == "not timed"
    for subject in ("policy", "vlm"):
        assert not found[subject]["ok"] and "Start the server" in found[subject]["fix"]


@pytest.mark.parametrize(
    ("content", "ending", "ok", "said"),
    [('{"colour": "red"}', "stop", True, "'red'"), ("It is red.", "stop", False, "no JSON")],
)
def test_the_vlm_is_really_asked_about_a_picture(content, ending, ok, said):
    def reply(path, body, headers):
        assert body["messages"][1]["content"][0]["type"] == "image_url"
        return {"choices": [{"message": {"role": "assistant", "content": content}, "finish_reason": ending}]}

    with serving(reply) as url:
        (found,) = _servers(Rig(vlm={"model": "m", "url": f"{url}/v1"}))
    assert found.ok == ok and said in found.detail


def test_the_uncovered_workspace_is_told_and_shrinks_with_cameras_and_clear_space():
    def covered(cameras, **rig):
        *_, found = probe(Rig(cameras=cameras, **rig), Settings())
        assert found.subject == "coverage" and found.ok
        share = re.search(r"(\d+)%", found.detail)
        return int(share[1]) if share else 0, found

    alone, left = {"shield_overviews": False}, {"name": "left", "low": (-2, 0, 0), "high": (2, 2, 2)}
    share, found = covered(alone)
    assert covered({})[0] < share < 100 and "0.1 m/s" in found.fix and "`clear`" in found.fix
    blind = alone | {"wrist": {}}
    assert covered(blind)[0] == 100
    share, found = covered(blind, clear=[left])
    assert share == pytest.approx(50, abs=2) and "right of" in found.detail and "left of" not in found.detail
    above = {"pose": {"position": (0, 0, 3), "quaternion_wxyz": (0, 1, 0, 0)}, "fov_deg": 90}
    assert covered(alone | {"top": above})[0] == 0


def test_a_bad_file_is_a_finding(tmp_path):
    (tmp_path / "rig.yml").write_text("arm: {adress: 1}")
    assert "address" in findings("--rig", tmp_path / "rig.yml", exit_code=1)["configuration"]["detail"]


def test_a_loop_fails_if_it_is_often_late_or_once_past_the_lease():
    prompt = np.full(100, 0.015)
    assert timing_finding(np.append(prompt, 0.06)).ok
    assert not timing_finding(np.append(prompt, [0.06] * 10)).ok
    assert not timing_finding(np.append(prompt, 0.2)).ok
