"""A dora node that reads the arm's state and a picture, with nothing of CarryOn's.

plain_node.yml wires it in: `CARRYON_NODES=examples/plain_node.yml carryon demo`.
docs/streams.md lists every stream and field.
"""

import pyarrow.compute as pc
from dora import Node

for event in Node():
    if event["type"] == "STOP":
        break
    if event["type"] != "INPUT":
        continue
    if event["id"] == "state":
        state = event["value"].to_pylist()[0]
        x, y, z = state["T_base_tool"][3:12:4]  # the last column of a 4x4 matrix
        print(
            f"step {state['step']}: {len(state['joints'])} joints, tool at {x:.3f} {y:.3f} {z:.3f}",
            flush=True,
        )
    elif event["id"] == "image":
        about, brightness = event["metadata"], pc.mean(event["value"]).as_py()
        size = f"{about['width']}x{about['height']} {about['encoding']}"
        print(f"step {about['step']}: picture of {size}, brightness {brightness:.0f}", flush=True)
