"""Runs any policy in the graph: when to infer, what to propose meanwhile, and when an answer is late."""

import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from carryon.clients.policy_servers import NoAnswerError
from carryon.conventions import PERIOD_S, Floats
from carryon.errors import CarryOnError
from carryon.messages.control import Directive, Proposal
from carryon.messages.rig import Frames, State
from carryon.robot.description import Robot, load_robot

from .checks import checked, within_speeds
from .chunks import Chunk
from .playback import Playback

REPLAN_S = 0.2
INFERENCE_STEPS = round(REPLAN_S / PERIOD_S)
_INFERENCE_PHASE = 2
"""The segmenter works on the steps that divide by four; at the default rate, inference falls between them."""

Lease = tuple[int, int, str]
"""A trial, an epoch, and the words for the policy."""


class Policy(Protocol):
    """Either method raises a `CarryOnError` to say why the arm must hold."""

    def reset(self, instruction: str) -> None: ...

    def act(self, frames: Frames, state: State) -> tuple[Floats, Floats]:
        """Tool poses (H, 4, 4) or joint angles (H, joints), a `state.period` apart, and the gripper (H,)."""


@dataclass(frozen=True)
class Timing:
    replan_steps: int = INFERENCE_STEPS
    latency_steps: int | None = 0
    """An answer takes effect exactly this late, and is waited for. With None, as soon as it has come."""
    timeout_s: float | None = None
    """None is for a policy that is quick and cannot hang. It runs on the node's own thread."""


class _Call(NamedTuple):
    state: State
    answer: Future[Chunk]


class PolicyRunner:
    """One call is under way at a time. Only the wait for a fixed latency reads the wall clock."""

    def __init__(
        self,
        policy: Policy,
        timing: Timing | None = None,
        wording: Callable[[Directive], str] = lambda directive: directive.instruction,
        watch: Callable[[Frames, State], None] = lambda frames, state: None,
        robot: Robot | None = None,
    ) -> None:
        """`watch` is shown every step on which the policy has the arm, also while a call is under way."""
        self._watch, self._robot = watch, robot or load_robot()
        self._policy, self._timing, self._wording = policy, timing or Timing(), wording
        self._worker = ThreadPoolExecutor(1) if self._timing.timeout_s else None
        self._reset_for: Lease | None = None
        self._last_answer: Future[Chunk] | None = None
        self._begin(None)

    def step(self, frames: Frames, state: State, directive: Directive) -> Proposal:
        """Always answers. A proposal without poses holds the arm, and its `reason` tells of any fault."""
        lease = (
            (state.trial, directive.epoch, self._wording(directive)) if directive.owner == "policy" else None
        )
        if lease != self._lease:
            self._begin(lease)
        if lease:
            self._watch(frames, state)
            self._collect(state)
            if self._is_due(state.step):
                self._ask(lease, directive, frames, state)
                self._collect(state)
        poses, joints, gripper = self._playback.rest(state.step)
        return Proposal(
            **state.stamp,
            epoch=directive.epoch,
            poses=poses,
            joints=joints,
            gripper=gripper,
            reason=self._reason,
            latency=self._latency_steps * state.period,
        )

    def _begin(self, lease: Lease | None) -> None:
        """The answer to an earlier lease's call is never read."""
        self._lease, self._playback = lease, Playback(self._robot)
        self._call: _Call | None = None
        self._asked: int | None = None
        self._reason, self._given_up, self._latency_steps = "", False, 0

    def _is_due(self, step: int) -> bool:
        if self._call or self._given_up:
            return False
        if self._asked is None:
            return True
        every, left = self._timing.replan_steps, len(self._playback.rest(step).poses)
        # The wait counts too, because in real time the step that was due may have been skipped.
        on_schedule = (step - _INFERENCE_PHASE) % every == 0 or step - self._asked >= every
        running_out = not self._reason and left <= self._latency_steps + (self._latency_steps > 0)
        return on_schedule or running_out

    def _ask(self, lease: Lease, directive: Directive, frames: Frames, state: State) -> None:
        if self._timing.latency_steps is None and self._last_answer and not self._last_answer.done():
            # Queued behind an abandoned call, this one would grow stale and pin the camera's memory.
            self._reason = self._reason or "The policy is still busy with an earlier call."
            return
        if self._worker:
            self._last_answer = answer = self._worker.submit(self._infer, lease, directive, frames, state)
        else:
            answer = Future()
            try:
                answer.set_result(self._infer(lease, directive, frames, state))
            except CarryOnError as error:
                answer.set_exception(error)
        self._call, self._asked = _Call(state, answer), state.step

    def _infer(self, lease: Lease, directive: Directive, frames: Frames, state: State) -> Chunk:
        if lease != self._reset_for:
            self._policy.reset(self._wording(directive))
            self._reset_for = lease
        match self._policy.act(frames, state):
            case (targets, gripper):
                return within_speeds(checked(targets, gripper, state), self._robot, state.period)
        raise CarryOnError("The policy's `act` must return a pair: the targets, and the gripper commands.")

    def _collect(self, state: State) -> None:
        if (call := self._call) is None:
            return
        latency, timeout_s = self._timing.latency_steps, self._timing.timeout_s
        waited = state.step - call.state.step
        if latency is None:
            late = timeout_s is not None and waited * state.period > timeout_s
            if not (late or call.answer.done()):
                return
        elif waited < latency:
            return
        else:
            late = not wait([call.answer], timeout_s).done
        self._call = None
        if late and not (call.answer.done() and call.answer.exception()):
            self._fail(NoAnswerError(f"The policy did not answer within {timeout_s:g} s."))
        elif error := call.answer.exception():
            self._fail(error)
        else:
            self._playback.replace(call.answer.result(), call.state, state)
            self._reason, self._latency_steps = "", waited

    def _fail(self, error: BaseException) -> None:
        reason = str(error) if isinstance(error, CarryOnError) else _describe(error)
        if reason != self._reason and not isinstance(error, CarryOnError):
            traceback.print_exception(error)
        self._playback, self._reason = Playback(self._robot), reason
        if isinstance(error, NoAnswerError):
            # With a fixed latency, trying again would let the wall clock change the trajectory.
            self._given_up = self._timing.latency_steps is not None
        else:
            self._given_up = self._reset_for != self._lease  # it refused the instruction


def _describe(error: BaseException) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"The policy raised {error!r:.300}, at line {place.lineno} of {Path(place.filename).name}."
