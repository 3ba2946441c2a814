"""A digest of an episode's arrays that doesn't depend on how they were chunked or compressed."""

import hashlib
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Digests:
    def __init__(self) -> None:
        self._hashes: dict[str, Any] = defaultdict(hashlib.sha256)

    def add(self, key: str, values: NDArray[Any]) -> None:
        """Takes an array's next rows."""
        is_text = values.dtype.kind == "T"
        self._hashes[key].update(
            "".join(f"{v}\n" for v in values).encode() if is_text else np.ascontiguousarray(values)
        )

    @property
    def by_array(self) -> dict[str, str]:
        return {key: digest.hexdigest() for key, digest in sorted(self._hashes.items())}


def overall(by_array: dict[str, str]) -> str:
    return hashlib.sha256(repr(sorted(by_array.items())).encode()).hexdigest()
