"""Sends a shot's picture as dora-pyrealsense lays it out."""

import os
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
from dora import Node

from carryon.world.calibration.listener import read_shot

name = {"012345678901": "external", "2": "wrist"}[os.environ["DEVICE_SERIAL"]]
node = Node()
for event in node:
    if event["type"] == "INPUT":
        frame = read_shot(Path(os.environ["SHOT"])).frames[name]
        (fx, _, cx), (_, fy, cy), _ = frame.intrinsics
        facts = event["metadata"] | {"width": frame.depth.shape[1], "height": frame.depth.shape[0]}
        facts |= {
            "resolution": [int(cx), int(cy)],
            "focal_length": [int(fx), int(fy)],
            "timestamp": time.time_ns(),
        }
        node.send_output("image", pa.array(frame.rgb.ravel()), facts | {"encoding": "rgb8"})
        counts = np.rint(frame.depth.ravel() * 1000).astype(np.uint16)
        node.send_output("depth", pa.array(counts), facts | {"encoding": "mono16"})
