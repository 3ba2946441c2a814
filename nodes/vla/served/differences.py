"""How the user's rig differs from the one that a checkpoint was trained on."""

from collections.abc import Iterator

import numpy as np

from carryon.config.findings import Finding
from carryon.config.preset import Preset
from carryon.config.rig import Rig

from .observations import picture
from .pose_formats import PolicyFrames

_ASPECT_TOLERANCE, _HOME_TOLERANCE = 0.02, 0.05


def differences(preset: Preset, rig: Rig, size: tuple[int, int]) -> Iterator[Finding]:
    """`size` is the cameras' width and height. Each is advice, as a fine-tuned checkpoint may cope."""
    trained, robot = preset.trained_on, rig.description

    def finding(what: str, theirs: object, ours: object, fix: str) -> Finding:
        return Finding(f"trained {what}", True, f"the checkpoint saw {theirs}, and this rig has {ours}", fix)

    if trained.gripper and trained.gripper.casefold() != robot.file.gripper.casefold():
        ours = f"a {robot.file.gripper}" if robot.file.gripper else "one that its robot's file doesn't name"
        yield finding(
            "gripper", f"a {trained.gripper}", ours, "Expect missed grasps: fit that one, or fine-tune."
        )
    if trained.aspect:
        wanted, blank = trained.aspect[0] / trained.aspect[1], np.zeros((size[1], size[0], 3), np.uint8)
        for key, spec in preset.images.items():
            height, width = picture(
                blank, spec if spec.fit == "crop" else spec.model_copy(update={"size": None})
            ).shape[:2]
            if abs(width / height / wanted - 1) > _ASPECT_TOLERANCE:
                theirs = "pictures of {:g} by {:g}".format(*trained.aspect)
                fix = "Set cameras.size to that shape, or `crop` the picture in the preset."
                yield finding("aspect", theirs, f"{width} by {height} for {key}", fix)
    if rig.rate_hz != (rate := preset.actions.rate_hz):
        fix = "Its actions are interpolated." + f" Set rate_hz: {rate:g} to run them as they are." * (
            10 <= rate <= 80
        )
        yield finding("rate", f"{rate:g} Hz", f"{rig.rate_hz:g} Hz", fix)
    if trained.home:
        home = robot.home + PolicyFrames(preset.frame).joint_offsets(len(robot.home))
        if len(home) != len(trained.home):
            yield finding("arm", f"{len(trained.home)} joints", len(home), "Use a checkpoint for this arm.")
        elif len(far := np.flatnonzero(np.abs(home - trained.home) > _HOME_TOLERANCE)):
            theirs, ours = (
                ", ".join(f"q{j + 1} = {pose[j]:.2f}" for j in far) for pose in (trained.home, home)
            )
            fix = "Set `home` in the robot's file or, for a turned gripper, the preset's frame.joint_offsets."
            yield finding("home", f"starts at {theirs}", ours, fix)
