"""For `carryon doctor`: whether the chosen policy loads, answers, and answers in time."""

import contextlib
import time
from collections.abc import Iterator

from carryon.clients.policy_servers import NoAnswerError
from carryon.config.findings import Finding
from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.errors import CarryOnError

from .backends import load_class, open_preset
from .checks import checked, within_speeds
from .rehearsal import INSTRUCTION, blank_observation
from .runner import Policy
from .served.differences import differences


def probe(rig: Rig, settings: Settings) -> Iterator[Finding]:
    config = rig.policy
    if config.kind == "class":
        load_class(config)  # it isn't called: it may know no instruction but its own
        yield Finding("policy", True, f"{config.backend} loads, and has both methods")
    elif config.kind == "preset":
        timeout_s = config.call_timeout_s(settings.lockstep)
        policy = open_preset(rig, config.warm_up_s)
        with contextlib.closing(policy.client):
            yield _rehearse(
                policy, rig, f"{config.backend} at {policy.client.url.partition('?')[0]}", timeout_s
            )
        square = (256, 256)  # as the scenes' own cameras are
        size = rig.cameras.device_size if rig.cameras.free_running else rig.cameras.size or square
        yield from differences(policy.preset, rig, size)
    else:
        from .builtin.policy import BuiltInPolicy

        yield _rehearse(BuiltInPolicy(), rig, "builtin", config.patience_s)


def _rehearse(policy: Policy, rig: Rig, name: str, timeout_s: float) -> Finding:
    frames, state = blank_observation(rig)
    try:
        policy.reset(INSTRUCTION)
        policy.act(frames, state)  # the first call connects, and may compile
        started = time.perf_counter()
        chunk = within_speeds(checked(*policy.act(frames, state), state), rig.description, rig.period)
    except NoAnswerError as error:
        fix = "Start the server, and check policy.url and the preset. A first call may compile for a minute."
        return Finding("policy", False, str(error), fix)
    except CarryOnError as error:
        return Finding("policy", False, str(error), "Compare the preset with the checkpoint's training.")
    took_s, covered_s = time.perf_counter() - started, len(chunk.targets) * rig.period
    detail = f"{name} answers in {1000 * took_s:.0f} ms, with {covered_s:.2f} s of motion"
    if took_s > timeout_s:
        return Finding("policy", False, detail, f"Raise policy.timeout_s, which is {timeout_s:g}.")
    slowed = 2 * took_s > covered_s
    advice = "The arm will move slower than in training. Use a faster server or longer chunks."
    return Finding("policy", True, detail, advice if slowed else "")
