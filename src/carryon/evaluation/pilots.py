"""A policy at the controls of a world. It is the same object under every harness, and sees the same."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Any

import numpy as np

from carryon.clients.policy_servers import NoAnswerError
from carryon.config.classes import make_object
from carryon.config.rig import Rig
from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.messages.control import Directive, Proposal
from carryon.messages.rig import Frame, Frames, State
from carryon.nodes.vla import public as vla
from carryon.robot.description import Robot
from carryon.sim.worlds import WorldError
from carryon.sim.worlds.servo import displaced
from carryon.sim.worlds.session import Session

EXPERT = "expert"
_JITTER = np.repeat([0.003, np.radians(1)], 3)
_BIAS, _FLIPS, _LATE_S = 0.005, 0.02, 0.2
_SHOWN_S = 0.2
"""The last action of a shorter chunk is shown to a shield as held for this long."""
_LEVER = 0.7
"""Metres that the tool moves for a radian of a joint, for a policy whose targets are joints."""


class PolicyFailedError(CarryOnError):
    """The policy gave no usable action. It loses the episode."""


class Roughness:
    """The noise of `rough`, for one episode."""

    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng([seed, 18])
        direction = self._random.normal(size=3)
        self._bias = np.pad(_BIAS * direction / np.linalg.norm(direction), (0, 3))

    def offset(self) -> Floats:
        return np.asarray(self._bias + _JITTER * self._random.normal(size=6))

    def flips(self) -> bool:
        return bool(self._random.uniform() < _FLIPS)

    def of_chunk(self, targets: Floats, gripper: Floats) -> tuple[Floats, Floats]:
        if targets.ndim == 3:
            targets = np.array([displaced(pose, self.offset()) for pose in targets])
        else:
            targets = targets + np.array([np.resize(self.offset()[:3], len(row)) for row in targets]) / _LEVER
        return targets, np.array([abs(grip - self.flips()) for grip in gripper])


class Senses:
    """What a world shows at its present step. Pictures are drawn once, and only if they are asked for."""

    def __init__(self, world: Session, period: float) -> None:
        self.world, self.period, self.step = world, period, 0
        self._frames: Frames | None = None

    def state(self) -> State:
        return State(**self.world.state())

    def frames(self) -> Frames:
        if self._frames is None or self._frames.step != self.step:
            state, pictures = self.state(), self.world.pictures()
            cameras = {name: replace(Frame(**own), captured=state.time) for name, own in pictures.items()}
            self._frames = Frames(**state.stamp, cameras=cameras)
        return self._frames


class Pilot(ABC):
    """For one episode."""

    @abstractmethod
    def think(self, directive: Directive) -> None:
        """Once a step, while the policy has the arm."""

    @abstractmethod
    def proposal(self) -> Proposal: ...

    @abstractmethod
    def act(self) -> bool:
        """Steps the world with the policy's own numbers, and returns the world's check."""


@dataclass(frozen=True)
class NumberSource:
    """A policy whose actions are the world's own."""

    reset: Callable[[str], None]
    infer: Callable[[Senses, int], Any]
    """It is told how many actions would last until the next answer."""
    replan: int | None
    """How many actions of a chunk run. None is all."""
    watch: Callable[[Senses], None] = lambda senses: None


class NumberPilot(Pilot):
    """`rough` disturbs targets, so under it the queue holds the poses and grips that the numbers lead to.

    Late deltas would lose the correction with which each chunk begins, and no policy could then arrive.
    """

    def __init__(self, source: NumberSource, senses: Senses, latency: int, rough: Roughness | None) -> None:
        self._source, self._senses, self._latency, self._rough = source, senses, latency, rough
        self._epoch = -1

    def think(self, directive: Directive) -> None:
        if directive.epoch != self._epoch:
            self._epoch, self._queue, self._due = directive.epoch, np.empty((0, 0)), 0
            self._answer: tuple[int, Floats, int] | None = None
            with _blamed():
                self._source.reset(directive.instruction)
        else:
            self._queue = self._queue[1:]
        step = self._senses.step
        self._source.watch(self._senses)
        self._take_answer(step)
        if self._answer is None and (step >= self._due or not len(self._queue)):
            with _blamed():
                actions = self._source.infer(self._senses, 2 * self._latency + 1)
                if not (numbers := np.atleast_2d(vla.as_numbers(actions))).size > 0 or numbers.ndim != 2:
                    raise CarryOnError(
                        f"The policy returned actions of shape {numbers.shape}, not (H, width)."
                    )
            if self._rough:
                poses, grips = self._rough.of_chunk(*self._senses.world.preview(numbers))
                actions = np.column_stack([poses.reshape(-1, 16), grips])
            # What ran meanwhile stands for the start of a late answer.
            done = min(len(self._queue), self._latency, len(numbers) // 2)
            self._answer = step + self._latency, np.atleast_2d(actions), done
            self._due = step + (self._source.replan or len(numbers) - self._latency)
            self._take_answer(step)

    def proposal(self) -> Proposal:
        if not len(self._queue):
            return Proposal()
        if self._rough:
            return Proposal(poses=self._queue[:, :-1].reshape(-1, 4, 4), gripper=self._queue[:, -1])
        # One step's pose shows more of the arm's momentum than of where the policy is going.
        short = max(round(_SHOWN_S / self._senses.period) - len(self._queue), 0)
        poses, gripper = self._senses.world.preview(np.pad(self._queue, ((0, short), (0, 0)), "edge"))
        return Proposal(poses=poses, gripper=gripper)

    def act(self) -> bool:
        if self._rough and len(self._queue):
            return self._senses.world.follow(self._queue[0, :-1].reshape(4, 4), None, self._queue[0, -1])
        return self._senses.world.step(self._queue[0]) if len(self._queue) else self._senses.world.hold()

    def _take_answer(self, step: int) -> None:
        if self._answer and step >= self._answer[0]:
            (_, actions, done), self._answer = self._answer, None
            self._queue = actions[done:]


class PosePilot(Pilot):
    """A policy as `carryon run` takes it, with the same playback of its chunks."""

    def __init__(
        self, policy: Any, senses: Senses, timing: vla.Timing, rough: Roughness | None, robot: Robot | None
    ) -> None:
        """Without a `robot`, the world takes no joint targets."""
        self._robot = robot
        self._policy, self._senses, self._rough = policy, senses, rough
        self._runner, self._proposal = (
            vla.PolicyRunner(_Seeing(self._reset, self._infer), timing, robot=robot),
            Proposal(),
        )
        self._error: Exception | None = None

    def think(self, directive: Directive) -> None:
        _watch(self._policy, self._senses)
        self._proposal = self._runner.step(Frames(cameras={}), self._senses.state(), directive)
        if self._proposal.reason:
            raise self._error or PolicyFailedError(self._proposal.reason)

    def proposal(self) -> Proposal:
        return self._proposal

    def act(self) -> bool:
        poses, joints, gripper = self._proposal.poses, self._proposal.joints, self._proposal.gripper
        if not len(poses):
            return self._senses.world.hold()
        return self._senses.world.follow(poses[0], joints[0] if len(joints) else None, float(gripper[0]))

    def _reset(self, instruction: str) -> None:
        with _blamed():
            self._policy.reset(instruction)

    def _infer(self, _: Frames, state: State) -> Any:
        frames = self._senses.frames()
        try:
            with _blamed():
                targets, gripper = self._policy.act(frames, state)
        except NoAnswerError as error:
            self._error = error
            raise
        if np.ndim(targets) == 2 and not self._robot:
            raise CarryOnError("This world's controller takes the tool's poses, and no joint targets.")
        return (
            self._rough.of_chunk(*vla.checked(targets, gripper, state)) if self._rough else (targets, gripper)
        )


class QuittingPilot(Pilot):
    """Takes a policy's place for `quit`. It stands still, or opens the hand and backs away."""

    def __init__(self, senses: Senses, lets_go: bool) -> None:
        self._senses, self._start, self._lets_go = senses, senses.state(), lets_go

    def think(self, directive: Directive) -> None:
        start = self._start
        times = self._senses.state().time - start.time + start.period * np.arange(1, 5)
        back = self._lets_go * np.interp(times, (0.5, 1.3), (0, 0.08))
        poses = np.array(
            [displaced(start.T_base_tool, np.pad(-d * start.T_base_tool[:3, 2], (0, 3))) for d in back]
        )
        self._proposal = Proposal(
            poses=poses, gripper=np.full(4, float(start.gripper_closed and not self._lets_go))
        )

    def proposal(self) -> Proposal:
        return self._proposal

    def act(self) -> bool:
        return self._senses.world.follow(self._proposal.poses[0], None, float(self._proposal.gripper[0]))


@dataclass(frozen=True)
class _Seeing:
    reset: Callable[[str], None]
    act: Callable[[Frames, State], Any]


@contextlib.contextmanager
def _blamed() -> Iterator[None]:
    """A silent server or a fault of the world stops the run. Any other fault is the policy's."""
    try:
        yield
    except (NoAnswerError, WorldError):
        raise
    except Exception as error:
        reason = str(error) if isinstance(error, CarryOnError) else f"The policy raised {error!r:.300}."
        raise PolicyFailedError(reason) from error


def _watch(policy: Any, senses: Senses) -> None:
    if isinstance(policy, vla.ServedPolicy) and policy.has_history:
        policy.watch(senses.frames(), senses.state())


class LoadedPolicy:
    """It is loaded once, and gives a pilot for each episode. Without a `rig` it is the world's script."""

    def __init__(self, rig: Rig | None, in_scene: bool) -> None:
        self._config = config = rig and rig.policy
        self._robot, self._in_scene = rig.description if rig and in_scene else None, in_scene
        self._policy: Any = None
        if config and config.kind == "builtin":
            self._policy = vla.BuiltInPolicy()
        elif rig and config and config.kind == "preset":
            self._policy = vla.open_preset(rig, config.call_timeout_s(lockstep=True))
        elif config:
            self._policy = make_object("policy", config.backend, config.options, ["reset(instruction)"])
            if not (hasattr(self._policy, "act") or hasattr(self._policy, "infer")):
                raise CarryOnError(
                    f"The policy {config.backend} needs act(frames, state) or infer(observation)."
                )

    def pilot(self, senses: Senses, period: float, rough: Roughness | None) -> Pilot:
        late_s = (self._config.latency_s if self._config else 0.0) + _LATE_S * bool(rough)
        latency, policy, world = ceil(late_s / period - 1e-6), self._policy, senses.world
        if policy is None:
            source = NumberSource(lambda _: world.resume(), lambda _, steps: world.expert(steps), replan=1)
            return NumberPilot(source, senses, latency, rough)
        replan_s = vla.REPLAN_S
        if isinstance(policy, vla.ServedPolicy):
            spec = policy.preset.actions
            if not self._in_scene and (spec.space, spec.mode) == ("cartesian", "delta"):
                policy.own_quantities, infer = world.quantities, partial(_served_numbers, policy)
                source = NumberSource(policy.reset, infer, spec.replan, partial(_watch, policy))
                return NumberPilot(source, senses, latency, rough)
            replan_s = spec.replan / spec.rate_hz
        elif hasattr(policy, "infer") and not (self._in_scene and hasattr(policy, "act")):
            source = NumberSource(policy.reset, lambda seen, _: policy.infer(seen.world.observe()), None)
            return NumberPilot(source, senses, latency, rough)
        return PosePilot(
            policy, senses, vla.Timing(max(round(replan_s / period), 1), latency), rough, self._robot
        )


def _served_numbers(policy: vla.ServedPolicy, senses: Senses, _: int) -> Any:
    """They go to the world unchanged, but for a gripper column that isn't -1 to open and 1 to close."""
    actions = np.array(policy.reply(senses.frames(), senses.state()), ndmin=2)
    spec = policy.preset.actions.gripper
    if (spec.open, spec.closed) != (-1, 1):
        actions[..., -1] = np.where(vla.closure_of(actions[..., -1], spec) > 0.5, 1, -1)
    return actions
