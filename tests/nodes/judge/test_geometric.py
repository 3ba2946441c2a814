from dataclasses import replace

import pytest
from support import made_up
from support.made_up import BOWL, CARROT

from carryon.messages.control import Directive, Release
from carryon.nodes.judge.geometric import GeometricJudge
from carryon.tasks.instructions import read_steps
from carryon.tasks.kinds import shipped_kinds

NAMES = ("carrot", "bread", "steak", "bowl", "plate")
ABOVE_BOWL = (*BOWL[:2], 0.2)


class Story:
    def __init__(self, text="put the carrot in the bowl"):
        self.judge, self.step = GeometricJudge(), 0
        self.directive = Directive(owner="policy", steps=read_steps(text, NAMES, shipped_kinds()))

    def go(self, steps, tool, carrot, seen_at=None, release=None, also=(), **arm):
        for _ in range(steps):
            self.step += 1
            seen = made_up.sightings(seen_at or self.step, carrot, *also)
            self.verdict = self.judge.step(
                made_up.state(self.step, tool, **arm), self.directive, seen, release
            )
        return self.verdict.status

    def carrying(self):
        self.go(1, CARROT, CARROT, grasping=True)
        assert self.go(3, ABOVE_BOWL, ABOVE_BOWL, grasping=True) == "running"
        return self


def test_success_needs_a_release_and_then_evidence_and_can_be_revoked():
    story = Story().carrying()
    assert story.go(10, BOWL, BOWL, grasping=True) == "running"
    assert story.go(4, ABOVE_BOWL, BOWL) == "running"
    assert story.go(4, ABOVE_BOWL, BOWL) == "success"
    assert story.go(1, ABOVE_BOWL, None) == "unknown"
    assert story.go(30, ABOVE_BOWL, CARROT) == "failed"


def test_a_load_that_was_already_in_place_only_has_to_be_let_go():
    story = Story()
    assert story.go(10, BOWL, BOWL, grasping=True) == "running"
    assert story.go(8, ABOVE_BOWL, BOWL) == "success"


def test_an_old_picture_is_no_evidence():
    story = Story().carrying()
    assert story.go(30, ABOVE_BOWL, BOWL, seen_at=story.step) == "unknown"


def test_a_lucky_drop_into_the_bowl_is_a_failure_at_once():
    assert Story().carrying().go(2, ABOVE_BOWL, BOWL, gripper_closed=True, gripper_width=0.015) == "failed"


def test_a_grasp_on_nothing_fails():
    assert Story().go(25, CARROT, CARROT, gripper_closed=True, gripper_width=0.0) == "failed"


def test_standing_still_fails_unless_the_shield_asks_for_it():
    assert Story().go(90, ABOVE_BOWL, CARROT) == "failed"
    assert Story().go(90, ABOVE_BOWL, CARROT, release=Release(action="wait")) == "running"


def test_what_recovery_has_placed_is_a_success_without_another_release():
    story = Story().carrying()
    story.directive = replace(story.directive, attempt=1)
    assert story.go(8, ABOVE_BOWL, BOWL) == "success"


def test_carrying_something_away_while_the_target_stays_is_a_failure():
    story = Story()
    story.go(2, ABOVE_BOWL, CARROT)
    assert story.go(3, ABOVE_BOWL, CARROT, grasping=True) == "failed"


def test_fingers_that_close_in_on_a_swinging_rim_have_lost_nothing():
    width = made_up.state(0, grasping=True).gripper_width - 0.007
    assert Story().carrying().go(4, BOWL, BOWL, gripper_closed=True, gripper_width=width) == "running"


def test_a_slow_hand_is_given_time_to_close():
    assert Story().go(30, CARROT, CARROT, gripper_closed=True, gripper_width=0.03) == "running"


def test_a_policy_that_ends_with_the_release_has_succeeded():
    assert Story().carrying().go(90, BOWL, BOWL) == "success"


def test_a_load_that_a_flicker_dropped_is_missed_though_the_hand_closes_again():
    story = Story().carrying()
    story.go(1, ABOVE_BOWL, ABOVE_BOWL)
    assert story.go(25, ABOVE_BOWL, CARROT, gripper_closed=True, gripper_width=0.0) == "failed"


@pytest.mark.parametrize(
    ("text", "end", "status"),
    [
        ("stack the carrot on the bread", (0.3, 0, 0.055), "success"),
        ("stack the carrot on the bread", (0.3, 0.045, 0.055), "failed"),
        ("stack the carrot on the bread", (0.3, 0.08, 0.015), "failed"),
        ("push the carrot to the bread", (0.3, -0.09, 0.015), "success"),
        ("push the carrot to the bread", (0.45, -0.18, 0.015), "failed"),
        ("push the carrot", (0.4, -0.2, 0.015), "success"),
        ("push the carrot", CARROT, "failed"),
        ("pick up the carrot", CARROT, "failed"),
    ],
)
def test_each_relation_is_judged_by_where_the_thing_ends(text, end, status):
    story, bread = Story(text), [made_up.box("bread", (0.3, 0, 0.02), (0.05, 0.05, 0.02))]
    story.go(2, CARROT, CARROT, also=bread)
    assert story.go(90, ABOVE_BOWL, end, also=bread) == status


def test_a_lift_is_done_with_the_load_in_the_hand():
    assert Story("pick up the carrot").carrying().go(8, ABOVE_BOWL, ABOVE_BOWL, grasping=True) == "success"


def test_the_policy_may_take_its_steps_in_any_order_and_a_hidden_one_stays_done():
    story, start = Story("put the carrot and the bread in the bowl"), (0.3, 0, 0.015)
    story.go(2, start, CARROT, also=[made_up.box("bread", start)], grasping=True)
    assert story.verdict.step_in_hand == 1
    assert story.go(12, ABOVE_BOWL, CARROT, also=[made_up.box("bread", BOWL)]) == "running"
    assert story.verdict.step_in_hand == 0
    assert story.carrying().go(12, ABOVE_BOWL, BOWL) == "success"
