"""An ordinary rclpy client, which knows nothing of CarryOn but its action. It prints what it saw as JSON."""

import json
import time

import rclpy
from carryon_interfaces.action import Task
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.action import ActionClient
from sensor_msgs.msg import JointState

rclpy.init(domain_id=7)
node, joints, diagnoses, seen = rclpy.create_node("client"), [], [], {}
node.create_subscription(JointState, "/carryon/joint_states", joints.append, 10)
node.create_subscription(DiagnosticArray, "/diagnostics", diagnoses.append, 10)
client = ActionClient(node, Task, "/carryon/task")
assert client.wait_for_server(60), "the action server was not discovered"


def spin_until(done):
    deadline = time.monotonic() + 150
    while not done():
        assert time.monotonic() < deadline, seen
        rclpy.spin_once(node, timeout_sec=0.05)


def answer(future):
    spin_until(future.done)
    return future.result()


def serve(name, cancel_in=None, ask_after_s=0, **goal):
    feedback = []
    handle = answer(client.send_goal_async(Task.Goal(**goal), lambda told: feedback.append(told.feedback)))
    if cancel_in:
        spin_until(lambda: feedback and feedback[-1].phase == cancel_in)
        assert answer(handle.cancel_goal_async()).goals_canceling
    time.sleep(ask_after_s)
    end = answer(handle.get_result_async())
    result = {key: getattr(end.result, key) for key in end.result.get_fields_and_field_types()}
    seen[name] = result | {"status": end.status, "phases": sorted({told.phase for told in feedback})}


spin_until(lambda: diagnoses)
carrot = {"text": "put the carrot in the bowl", "instruction": True, "task_id": "carrot-1"}
serve("first", **carrot)
serve("repeated", ask_after_s=0.5, **carrot)
serve("blank", text=" ")
serve("canceled", cancel_in="transfer", text="put the bread on the plate", instruction=True)
seen["joints"] = {"names": joints[0].name, "positions": [list(state.position) for state in joints]}
seen["diagnoses"] = sorted({array.status[0].message for array in diagnoses})
print(json.dumps(seen))
