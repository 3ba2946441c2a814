"""Loads ONNX models so that they share two cores with the rest of the graph."""

from pathlib import Path
from typing import Any

import onnxruntime

from carryon.errors import CarryOnError


def open_session(path: Path) -> Any:
    """On one thread, which is also what makes its answers repeatable."""
    if not path.is_file():
        raise CarryOnError(f"The model {path} is missing. Reinstall, or run `python -m carryon.training`.")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
