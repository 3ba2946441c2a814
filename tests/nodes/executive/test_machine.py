"""The state machine by itself, on made-up inputs."""

from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from support import made_up
from support.executive_driver import CANDIDATE, IN_HAND, TAKEOVER, Driver

from carryon.conventions import PERIOD_S, lease_s
from carryon.messages.control import Directive
from carryon.messages.planning import Query, Request


@pytest.mark.parametrize(
    ("change", "world", "state", "words"),
    [
        ({"frame": "camera"}, {}, "rejected", "frame"),
        ({"speed_limit": 2.0}, {}, "rejected", "speed_limit"),
        ({"speed_limit": float("nan")}, {}, "rejected", "speed_limit"),
        ({"grip_force": 200.0}, {}, "rejected", "grip_force"),
        ({"target": "bread"}, {"also": [made_up.box("bread", (1.1, 0, 0))]}, "rejected", "out of reach"),
        (
            {"target": "bread"},
            {"also": [made_up.box("bread", (0.4, 0, 0), confidence=0.3)]},
            "needs_human",
            "0.30",
        ),
        ({}, {"carrot": None}, "needs_human", "not in view"),
        ({}, {"carrot": (0.6, -0.2, 0.015)}, "needs_human", "has moved"),
        ({}, {"also": [made_up.box("bread", (0.5, -0.2, 0.08))]}, "needs_human", "no clearance"),
        ({}, {"blind": True}, "needs_human", "no fresh view"),
    ],
)
def test_what_cannot_be_confirmed_does_not_run(change, world, state, words):
    driver = Driver().start(replace(CANDIDATE, **change), **world)
    assert driver.status.state == state
    assert words in driver.status.reason
    assert {message.owner for message in driver.sent if isinstance(message, Directive)} == {"nobody"}


def test_a_cancel_ends_only_at_rest_or_with_its_own_code():
    driver = Driver().start()
    driver.command(kind="cancel")
    assert driver.directive.owner == "nobody"
    assert driver.run(10, speed=0.3).state == "canceling"
    assert driver.run().code == "canceled"
    assert driver.command(kind="cancel").code == "refused"
    driver.start().command(kind="cancel")
    assert (driver.run(60, speed=0.3).state, driver.status.code) == ("faulted", "cancel_timeout")


def test_a_resume_needs_an_identity_and_validates_again():
    driver = Driver().start()
    driver.command(kind="pause")
    assert "identity" in driver.command(kind="resume", operator=" ").reason
    driver.command(kind="resume", operator="ana")
    assert driver.run(2, carrot=None).state == "needs_human"
    driver.command(kind="resume", operator="ana")
    assert (driver.run(2).operator_id, driver.directive.owner) == ("ana", "policy")


def test_a_takeover_allows_what_it_names_to_whom_it_names_until_it_ends():
    driver, jog = Driver().start(), {"kind": "jog", "displacement": (0, 0, 0.05)}
    assert driver.command(**jog, operator="ana").code == "refused"
    driver.command(**TAKEOVER, duration_s=1.0)
    assert driver.command(**jog, operator="bo").code == "refused"
    assert driver.command(kind="confirm_grasp", operator="ana").code == "refused"
    assert driver.command(kind="retarget", operator="ana", target="Bread").code == "accepted"
    assert driver.command(**jog, operator="ana").code == "accepted"
    assert driver.directive.owner == "operator"
    assert "has run out" in driver.run(25).reason
    assert driver.directive.owner == "nobody"
    driver.command(kind="resume", operator="ana")
    driver.run(2, also=[made_up.box("bread", (0.4, 0, 0))])
    assert (driver.directive.owner, driver.directive.instruction) == ("policy", "put the bread in the bowl")


def test_a_repeated_command_acts_once():
    driver = Driver().start()
    driver.command(**TAKEOVER)
    events = len(driver.status.events)
    driver.commands -= 1
    assert driver.command(**TAKEOVER).code == "accepted"
    assert len(driver.run(10).events) == events


def test_an_intruder_pauses_the_task_until_gone_and_resumed():
    driver, intruder = Driver().start(), {"intruded": "door"}
    assert driver.run(shield=intruder).state == "paused"
    assert "door" in driver.command(kind="resume", operator="ana").reason
    assert driver.run(5).state == "paused"
    assert driver.command(kind="resume", operator="ana").code == "accepted"


def test_a_blocked_path_goes_to_recovery_and_then_asks_for_a_new_plan_once():
    driver = Driver().start()
    assert driver.run(5, shield={"action": "blocked"}).stage == "recovering"
    driver.run(3, skill="failed")
    assert driver.last(Query).blocked == "1"
    driver.plan()
    driver.run(2)
    status = driver.run(2, shield={"action": "blocked"}, skill="failed")
    assert (status.code, status.retry, len(status.last_safe.joints)) == ("blocked", True, 7)


def test_a_hold_keeps_the_phase_and_the_attempt_and_resumes_in_a_new_epoch():
    driver = Driver().carry()
    before = driver.directive
    status = driver.run(5, blind=True, **IN_HAND)
    assert (status.controller, status.phase, status.observed, driver.directive.owner) == (
        "hold",
        "transfer",
        False,
        "nobody",
    )
    assert driver.run(20, **IN_HAND).controller == "running"
    after = driver.directive
    assert (after.owner, after.attempt, after.epoch) == ("policy", before.attempt, before.epoch + 2)


def test_after_permanent_blindness_it_asks_for_a_human_and_never_moves_again():
    driver = Driver().carry()
    assert driver.run(60, blind=True, **IN_HAND).state == "needs_human"
    assert driver.run(500, **IN_HAND).code == "no_operator"
    assert {m.owner for m in driver.sent if isinstance(m, Directive) and m.step > 25} == {"nobody"}


def test_an_abnormal_grip_is_set_down_unless_an_operator_confirms_it():
    elsewhere = IN_HAND | {"carrot": made_up.CARROT}
    driver = Driver().carry()
    driver.run(50, **elsewhere)
    assert driver.directive.skill == "set down"
    assert driver.run(skill="done").code == "abnormal_contact"

    driver = Driver().carry()
    driver.command(**TAKEOVER | {"allowed": ("confirm_grasp",)})
    driver.command(kind="confirm_grasp", operator="ana")
    driver.command(kind="resume", operator="ana")
    assert (driver.run(50, **elsewhere).holds, driver.directive.owner) == (0, "policy")


def test_a_likeness_of_the_load_is_ignored_once_the_load_was_seen_in_the_hand():
    likeness = IN_HAND | {"carrot": (0.3, 0.3, 0.02)}
    assert Driver().carry().run(50, **likeness).holds == 0
    driver = Driver().start()
    driver.run(grasping=True, tool=made_up.CARROT)
    assert driver.run(10, **likeness).holds == 1


@pytest.mark.parametrize(("steps", "holds"), [(3, 0), (20, 1)])
def test_fingers_that_close_farther_are_abnormal_only_after_the_grip_has_settled(steps, holds):
    driver = Driver().start()
    driver.run(steps, grasping=True, tool=made_up.CARROT, gripper_width=0.075)
    assert driver.run(10, **IN_HAND).holds == holds


def test_a_lost_grasp_goes_to_recovery_within_the_budget():
    driver = Driver().carry()
    driver.run(verdict="failed")
    assert driver.directive.skill == "regrasp"
    driver.run(1, skill="failed")
    assert driver.directive.owner == "policy", "as in the paper, a failed recovery hands the arm back"
    status = driver.run(10, verdict="failed", skill="failed")
    assert (status.code, status.recoveries) == ("gave_up", CANDIDATE.retries)


def test_a_silent_policy_calls_for_a_human():
    status = Driver().start().run(50, shield={"proposed": False})
    assert status.state == "needs_human"
    assert "proposed nothing" in status.reason


def test_a_completion_can_be_revoked():
    driver = Driver()
    driver.submit("instruction")
    driver.run(5)
    assert driver.run(30, verdict="success").went_well
    assert driver.run(30, verdict="success", blind=True).placed == "unknown"
    assert not driver.run(30, verdict="failed").went_well
    assert (driver.status.state, driver.status.placed) == ("succeeded", "no")


class AnySequence(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.driver, self.checked = Driver(operator_timeout_s=3.0).start(replace(CANDIDATE, timeout_s=3.0)), 0
        self.previous = Directive()

    @rule(mode=st.sampled_from(["run", "plan", "instruction"]))
    def request(self, mode):
        self.driver.submit(mode)

    @rule(
        decision=st.sampled_from(["act", "act", "ask", "decline"]),
        next=st.sampled_from(["1", "1", ""]),
        speed=st.sampled_from([0.3, 0.3, 9.0]),
    )
    def plan(self, decision, next, speed):
        self.driver.plan(replace(CANDIDATE, speed_limit=speed, timeout_s=3.0), decision=decision, next=next)

    @rule(
        kind=st.sampled_from(
            [
                "cancel",
                "pause",
                "resume",
                "resume",
                "takeover",
                "takeover",
                "retarget",
                "confirm_grasp",
                "jog",
            ]
        ),
        operator=st.sampled_from(["", "ana", "ana"]),
    )
    def command(self, kind, operator):
        allowed = ("jog", "retarget", "confirm_grasp")
        details = {
            "reason": "r",
            "allowed": allowed,
            "duration_s": 2.0,
            "target": "bread",
            "displacement": (0, 0, 0.05),
        }
        reply = self.driver.command(kind=kind, operator=operator, **details)
        if (
            not operator
            and kind not in ("cancel", "pause")
            and reply
            and reply.number == self.driver.commands
        ):
            assert reply.code == "refused"

    @rule(
        steps=st.sampled_from([1, 2, 6, 25, 45]),
        verdict=st.sampled_from(["running", "running", "success", "failed", "unknown"]),
        skill=st.sampled_from(["running", "done", "failed"]),
        trouble=st.sampled_from(
            [
                {},
                {},
                {},
                IN_HAND,
                {"grasping": True},
                {"blind": True},
                {"stopped": True},
                {"fault": "a reflex"},
                {"speed": 0.5},
                {"carrot": None},
            ]
            + [
                {"shield": shield}
                for shield in ({"action": "blocked"}, {"intruded": "door"}, {"proposed": False})
            ]
        ),
    )
    def time_passes(self, steps, verdict, skill, trouble):
        self.driver.run(steps, verdict=verdict, skill=skill, **trouble)
        if trouble.get("stopped") or (trouble.get("blind") and steps > 3):
            assert self.driver.directive.owner in ("nobody", "operator" if trouble.get("blind") else "nobody")

    @invariant()
    def motion_needs_a_valid_directive(self):
        directive, status = self.driver.directive, self.driver.status
        if directive.owner != "nobody":
            assert not status.ended
            assert directive.task_id == status.request.task_id
            assert status.request.mode != "plan"
            assert status.state == ("paused" if directive.owner == "operator" else "executing")
            assert directive.speed_limit <= 0.5
        for message in self.driver.sent[self.checked :]:
            if isinstance(message, Directive):
                assert message.expires == pytest.approx(message.step * PERIOD_S + lease_s(PERIOD_S))
                assert message.epoch >= self.previous.epoch + (message.owner != self.previous.owner)
                self.previous = message
        self.checked = len(self.driver.sent)

    def teardown(self):
        """Every task ends, even if nothing more happens than that the planner answers."""
        for _ in range(100):
            self.driver.plan(next="")
            if self.driver.run(20).ended:
                return
        raise AssertionError(f"The task hangs: {self.driver.status}")


TestAnySequence = AnySequence.TestCase
TestAnySequence.settings = settings(max_examples=120, stateful_step_count=25)


@pytest.mark.parametrize(
    "text",
    [
        "Put the carrots into the BOWL",
        "put the carrot in the bowl next to the bread",
        "in the bowl, place the carrot",
        "take the carrot on the bread and move it to the bowl",
    ],
)
def test_an_instruction_reaches_the_policy_word_for_word_with_its_target_and_destination(text):
    driver = Driver()
    driver.executive.submit(Request(task_id="1", text=text, mode="instruction"))
    driver.run(5)
    directive = driver.directive
    assert (directive.instruction, directive.target, directive.destination) == (text, "carrot", "bowl")


@pytest.mark.parametrize("blind_steps", range(34, 46))
def test_a_gap_that_ends_near_the_deadline_is_no_abnormal_grip(blind_steps):
    driver = Driver().carry()
    driver.run(blind_steps, blind=True, **IN_HAND)
    driver.run(20, **IN_HAND)
    assert driver.directive.skill == ""


def test_a_stop_that_was_cleared_between_two_states_still_pauses():
    assert Driver().start().run(stops=1).state == "paused"


def test_a_load_from_before_a_restart_needs_an_operators_word():
    driver = Driver().start(**IN_HAND)
    assert "unknown" in driver.status.reason
    driver.command(**TAKEOVER | {"allowed": ("confirm_grasp",)})
    driver.command(kind="confirm_grasp", operator="ana")
    driver.command(kind="resume", operator="ana")
    driver.run(2, **IN_HAND)
    assert driver.directive.owner == "policy"


def test_a_jog_needs_fresh_pictures():
    driver, jog = Driver().start(), {"kind": "jog", "operator": "ana", "displacement": (0, 0, 0.05)}
    driver.command(**TAKEOVER)
    assert driver.command(**jog).code == "accepted"
    driver.run(4, blind=True)
    assert (driver.directive.owner, driver.command(**jog).code) == ("nobody", "refused")


def test_a_load_that_falls_goes_to_recovery_without_a_hold():
    driver = Driver().carry()
    closing = {"tool": IN_HAND["tool"], "gripper_closed": True, "gripper_width": 0.02}
    driver.run(2, **closing)
    assert driver.run(verdict="failed", **closing).holds == 0
    assert driver.directive.skill == "regrasp"


def test_a_hold_ends_though_releases_come_now_before_and_now_after_the_next_step():
    driver = Driver().carry()
    assert driver.run(3, late=3, **IN_HAND).controller == "running"
    assert driver.run(4, late=5, **IN_HAND).controller == "hold"
    for late in [1, 2] * 12:
        driver.run(late=late, **IN_HAND)
    assert (driver.status.controller, driver.status.holds) == ("running", 1)
