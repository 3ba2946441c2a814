from support import made_up
from support.made_up import BOWL, CARROT

from carryon.messages.control import Directive, Release
from carryon.nodes.judge.geometric import GeometricJudge

DIRECTIVE = Directive(owner="policy", target="carrot", destination="bowl")
ABOVE_BOWL = (*BOWL[:2], 0.2)


class Story:
    def __init__(self):
        self.judge, self.step = GeometricJudge(), 0

    def go(self, steps, tool, carrot, seen_at=None, release=None, **arm):
        for _ in range(steps):
            self.step += 1
            seen = made_up.sightings(seen_at or self.step, carrot)
            verdict = self.judge.step(made_up.state(self.step, tool, **arm), DIRECTIVE, seen, release)
        return verdict.status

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
    assert Story().carrying().go(2, ABOVE_BOWL, BOWL, gripper_closed=True, gripper_width=0.02) == "failed"


def test_a_grasp_on_nothing_fails():
    assert Story().go(25, CARROT, CARROT, gripper_closed=True, gripper_width=0.0) == "failed"


def test_standing_still_fails_unless_the_shield_asks_for_it():
    assert Story().go(90, ABOVE_BOWL, CARROT) == "failed"
    assert Story().go(90, ABOVE_BOWL, CARROT, release=Release(action="wait")) == "running"


def test_opening_the_empty_hand_after_a_lucky_drop_is_no_release():
    story = Story().carrying()
    story.go(4, ABOVE_BOWL, BOWL, gripper_closed=True, gripper_width=0.0)
    assert story.go(30, ABOVE_BOWL, BOWL) != "success"


def test_carrying_something_away_while_the_target_stays_is_a_failure():
    story = Story()
    story.go(2, ABOVE_BOWL, CARROT)
    assert story.go(3, ABOVE_BOWL, CARROT, grasping=True) == "failed"


def test_fingers_that_stir_without_closing_in_have_lost_nothing():
    width = made_up.state(0, grasping=True).gripper_width - 0.001
    assert Story().carrying().go(4, BOWL, BOWL, gripper_closed=True, gripper_width=width) == "running"


def test_a_slow_hand_is_given_time_to_close():
    assert Story().go(30, CARROT, CARROT, gripper_closed=True, gripper_width=0.03) == "running"


def test_a_policy_that_ends_with_the_release_has_succeeded():
    assert Story().carrying().go(90, BOWL, BOWL) == "success"
