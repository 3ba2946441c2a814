"""From the rig's `policy` section to a running policy. Each back end is imported only if it is chosen."""

from math import ceil
from typing import TYPE_CHECKING

from carryon.config.classes import make_object
from carryon.config.policy import PolicyConfig
from carryon.config.rig import Rig, secret
from carryon.errors import CarryOnError

from .runner import REPLAN_S, Policy, PolicyRunner, Timing

if TYPE_CHECKING:
    from .served.policy import ServedPolicy


def make_runner(rig: Rig, lockstep: bool) -> PolicyRunner:
    config, replan_steps = rig.policy, round(REPLAN_S / rig.period)
    latency = ceil(config.latency_s / rig.period - 1e-6) if lockstep else None
    if config.kind == "builtin":
        from .builtin.grounding import restated
        from .builtin.policy import BuiltInPolicy

        return PolicyRunner(BuiltInPolicy(), Timing(replan_steps, latency), restated)
    from .rehearsal import INSTRUCTION, blank_observation

    blank = blank_observation(
        rig
    )  # this also loads the kinematics, which would stall the first joint targets
    timeout_s = config.call_timeout_s(lockstep)
    if config.kind == "class":
        return PolicyRunner(
            load_class(config), Timing(replan_steps, latency, timeout_s), robot=rig.description
        )
    policy = open_preset(rig, config.warm_up_s)
    if not lockstep:  # real time does not wait for a first call that compiles the model
        try:
            policy.reset(INSTRUCTION)
            policy.act(*blank)
        except CarryOnError as error:
            print("Warm-up:", error, flush=True)  # not fatal: going home or letting go needs no server
    policy.timeout_s, actions = timeout_s, policy.preset.actions
    replan_steps = max(round(actions.replan / actions.rate_hz / rig.period), 1)
    return PolicyRunner(
        policy, Timing(replan_steps, latency, timeout_s), watch=policy.watch, robot=rig.description
    )


def open_preset(rig: Rig, timeout_s: float) -> "ServedPolicy":
    from carryon.config.preset import load_preset

    from .served.policy import ServedPolicy

    config, max_width = rig.policy, rig.description.gripper.max_width
    return ServedPolicy(
        load_preset(config.backend), config.url, timeout_s, secret(config.api_key_env), max_width
    )


def load_class(config: PolicyConfig) -> Policy:
    methods = "reset(instruction)", "act(frames, state)"
    policy: Policy = make_object("policy", config.backend, config.options, methods)
    return policy
