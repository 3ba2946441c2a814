"""Serves a LeRobot robot over standard input and output, in JSON lines. It runs in LeRobot's environment."""

import contextlib
import dataclasses
import importlib
import json
import os
import pkgutil
import sys
from typing import Any


def connect(settings: dict[str, Any], unit: str, keys: list[str]) -> Any:
    import draccus
    from lerobot import robots
    from lerobot.utils.import_utils import register_third_party_plugins

    register_third_party_plugins()
    for module in pkgutil.iter_modules(robots.__path__):  # importing a robot registers its type
        with contextlib.suppress(ImportError):
            importlib.import_module(f"lerobot.robots.{module.name}")
    if settings["type"] not in (kinds := robots.RobotConfig.get_known_choices()):
        raise ValueError(f"there is no robot type {settings['type']!r}, only {', '.join(sorted(kinds))}")
    # Without these, an arm would fall when the graph stops, and some would give percentages for angles.
    defaults = {"disable_torque_on_disconnect": False, "use_degrees": True}
    known = {field.name for field in dataclasses.fields(kinds[settings["type"]])}
    settings = {key: value for key, value in defaults.items() if key in known} | settings
    if "use_degrees" in settings and not (settings["use_degrees"] and unit == "degrees"):
        raise ValueError("this robot needs `unit: degrees`, and `use_degrees` left on")
    robot = robots.make_robot_from_config(draccus.decode(robots.RobotConfig, settings))
    if set(keys) != set(robot.action_features):
        motors = ", ".join(key.removesuffix(".pos") for key in robot.action_features)
        raise ValueError(f"its motors are {motors}. Name them under `motors` and `gripper_motor`")
    robot.connect(calibrate=False)
    if not robot.is_calibrated:
        raise ValueError("the robot is not calibrated under this `id`. Run lerobot-calibrate")
    return robot


def serve(robot: Any, keys: list[str], answers: Any) -> None:
    """`keys` ends with the gripper's."""
    grip: dict[str, float] = {}

    def positions() -> dict[str, float]:
        observation = robot.get_observation()
        return {key: float(observation[key]) for key in keys}

    try:
        for message in map(json.loads, sys.stdin):
            if message == "read":
                print(json.dumps(positions()), file=answers, flush=True)
            elif message == "stop":
                robot.send_action(positions() | grip)
            else:
                grip = {keys[-1]: message[keys[-1]]}
                robot.send_action(message)
    finally:
        if grip:
            robot.send_action(positions() | grip)
        robot.disconnect()


if __name__ == "__main__":
    output = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever LeRobot prints goes to the log
    try:
        serve(connect(json.loads(sys.argv[1]), sys.argv[2], sys.argv[3:]), sys.argv[3:], output)
    except Exception as error:  # LeRobot's errors have no common base
        print(
            json.dumps({"error": " ".join(str(error).split())[:500] or repr(error)}), file=output, flush=True
        )
