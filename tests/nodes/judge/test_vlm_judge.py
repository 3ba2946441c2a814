"""The VLM judge, against a scripted server on loopback."""

import json
import threading
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest
from support import made_up
from support.driving import answer, until
from support.planning_kit import serving

from carryon.clients.vlm import connect
from carryon.config.rig import VlmConfig
from carryon.messages.control import Directive, Verdict
from carryon.messages.rig import Frame, Frames
from carryon.nodes.judge.vlm_judge import VlmJudge

DRAWER = Directive(owner="policy", instruction="open the drawer", epoch=1)


class Model:
    def __init__(self, *statuses):
        self.statuses, self.bodies, self.may_answer = list(statuses), [], threading.Event()
        self.may_answer.set()

    def __call__(self, path, body, headers):
        self.bodies.append(body)
        self.may_answer.wait(60)
        status = self.statuses.pop(0) if self.statuses[1:] else self.statuses[0]
        message = {"role": "assistant", "content": json.dumps({"evidence": "so it looks", "status": status})}
        return {
            "choices": [{"index": 0, "message": message}],
            "usage": {"prompt_tokens": 90, "completion_tokens": 10},
        }


@contextmanager
def judging(model, lockstep=True):
    with serving(model) as url:
        judge, steps = VlmJudge(connect(VlmConfig(model="m", url=url)), 0.25, lockstep), iter(range(10**6))

        def go(count=1, directive=DRAWER, quick="unknown", released=False):
            for _ in range(count):
                state = made_up.state(next(steps))
                rgb, depth = np.full((8, 8, 3), state.step % 255, np.uint8), np.ones((8, 8), np.float32)
                frame = Frame(
                    rgb=rgb, depth=depth, intrinsics=np.eye(3), T_base_camera=np.eye(4), captured=state.time
                )
                frames = Frames(**state.stamp, cameras={"external": frame, "wrist": frame})
                verdict = judge.step(Verdict(status=quick), released, state, directive, frames)
            return verdict

        yield go


def test_it_compares_with_the_start_and_counts_its_tokens():
    with judging(model := Model("running", "success")) as go:
        assert go(8).status == "running"
        assert (go(4).status, go().tokens) == ("success", 200)
    first, second = (body["messages"][1]["content"] for body in model.bodies)
    assert len(first) == 4 and first[0] == second[0] and first[1] != second[1]


def test_an_answer_for_an_old_epoch_is_dropped():
    model, later = Model("success", "running"), replace(DRAWER, epoch=2)
    model.may_answer.clear()
    with judging(model, lockstep=False) as go:
        go(8)
        until(lambda: model.bodies)
        seen = [go(1, later)]
        model.may_answer.set()
        until(lambda: seen.append(go(1, later)) or seen[-1].tokens >= 300)
    assert {verdict.status for verdict in seen} == {"running"}


def test_nonsense_is_no_success():
    with judging(Model("splendid")) as go:
        assert go(8).status == "unknown"


def test_of_a_pick_and_place_it_judges_only_what_was_released_and_not_seen_to_fail():
    placing = replace(DRAWER, target="carrot", destination="bowl")
    with judging(Model("success")) as go:
        assert go(12, placing, "running").status == "running"
        assert go(12, placing, "failed", released=True).status == "failed"
        assert go(12, placing, "unknown", released=True).status == "success"


@pytest.mark.slow
def test_in_the_graph_it_ends_a_task_that_is_no_pick_and_place(tmp_path):
    (tmp_path / "rise.py").write_text(
        "import numpy as np\n"
        "class Rise:\n"
        "    def reset(self, instruction): assert instruction == 'Wave at  the BOWL'\n"
        "    def act(self, frames, state):\n"
        "        pose = state.T_base_tool.copy(); pose[1, 3] += 0.01\n"
        "        return np.array([pose] * 8), np.zeros(8)\n"
    )
    with serving(Model("running", "success")) as url:
        (tmp_path / "rig.yml").write_text(
            f"judge: {{backend: vlm, every_s: 0.5}}\nvlm: {{model: m, url: '{url}'}}"
        )
        options = "--rig", tmp_path / "rig.yml", "--policy", f"{tmp_path}/rise.py:Rise"
        result = answer("run", "--instruction", "Wave at  the BOWL", *options)
    assert (result["state"], result["tokens"], result["subtasks"][0]["contacts"]) == (
        "succeeded",
        200,
        ["bowl"],
    )
