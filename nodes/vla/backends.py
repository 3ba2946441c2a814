"""From the rig's `policy` section to a running policy. Each back end is imported only if it is chosen."""

import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from math import ceil
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from carryon.config.policy import PolicyConfig
from carryon.config.rig import secret
from carryon.conventions import PERIOD_S
from carryon.errors import CarryOnError

from .runner import INFERENCE_STEPS, Policy, PolicyRunner, Timing

if TYPE_CHECKING:
    from .served.policy import ServedPolicy


def make_runner(config: PolicyConfig, lockstep: bool) -> PolicyRunner:
    latency = ceil(config.latency_s / PERIOD_S - 1e-6) if lockstep else None
    if config.kind == "builtin":
        from .builtin.grounding import restated
        from .builtin.policy import BuiltInPolicy

        return PolicyRunner(BuiltInPolicy(), Timing(latency_steps=latency), restated)
    from .rehearsal import INSTRUCTION, blank_observation

    blank = blank_observation()  # this also loads the kinematics, which would stall the first joint targets
    timeout_s = config.call_timeout_s(lockstep)
    if config.kind == "class":
        return PolicyRunner(load_class(config), Timing(INFERENCE_STEPS, latency, timeout_s))
    policy = open_preset(config, config.warm_up_s)
    if not lockstep:  # real time does not wait for a first call that compiles the model
        try:
            policy.reset(INSTRUCTION)
            policy.act(*blank)
        except CarryOnError as error:
            print("Warm-up:", error, flush=True)  # not fatal: going home or letting go needs no server
    policy.timeout_s, actions = timeout_s, policy.preset.actions
    replan_steps = max(round(actions.replan / actions.rate_hz / PERIOD_S), 1)
    return PolicyRunner(policy, Timing(replan_steps, latency, timeout_s))


def open_preset(config: PolicyConfig, timeout_s: float) -> "ServedPolicy":
    from carryon.config.preset import load_preset

    from .served.policy import ServedPolicy

    return ServedPolicy(load_preset(config.backend), config.url, timeout_s, secret(config.api_key_env))


def load_class(config: PolicyConfig) -> Policy:
    source, _, name = config.backend.rpartition(":")
    if source.endswith(".py") and not Path(source).is_file():
        raise CarryOnError(f"policy.backend: there is no file {source}.")
    try:
        policy: Policy = getattr(_import(source), name)(**config.options)
    except Exception as error:
        raise CarryOnError(f"Cannot make the policy {config.backend}: {error!r}") from error
    for method in ("reset", "act"):
        if not callable(getattr(policy, method, None)):
            raise CarryOnError(
                f"The policy {name} has no `{method}`. It needs reset(instruction) and act(frames, state)."
            )
    return policy


def _import(source: str) -> ModuleType:
    if not source.endswith(".py"):
        return import_module(source)
    sys.path.insert(0, str(Path(source).parent))  # as for a script, so that it finds its neighbours
    spec = spec_from_file_location("carryon_own_policy", source)
    assert spec is not None and spec.loader is not None
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
