"""The statistics by which LeRobot's policies normalise their inputs and outputs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Statistics = dict[str, list[Any]]

_QUANTILES = {"min": 0.0, "max": 1.0, "q01": 0.01, "q10": 0.1, "q50": 0.5, "q90": 0.9, "q99": 0.99}


def of_values(values: NDArray[Any]) -> Statistics:
    table = values.reshape(len(values), -1).astype(np.float64)
    found = dict(zip(_QUANTILES, np.quantile(table, list(_QUANTILES.values()), axis=0), strict=True))
    found |= {"mean": table.mean(axis=0), "std": table.std(axis=0)}
    return {name: value.tolist() for name, value in found.items()} | {"count": [len(table)]}


def of_colours(counts: NDArray[np.int64], frames: int) -> Statistics:
    """From a histogram for each channel, (3, 256). Each statistic is (3, 1, 1), on a scale of 0 to 1."""
    levels = np.broadcast_to(np.arange(256) / 255, counts.shape)
    quantiles = np.quantile(levels, list(_QUANTILES.values()), axis=1, weights=counts, method="inverted_cdf")
    mean = np.average(levels, axis=1, weights=counts)
    found = dict(zip(_QUANTILES, quantiles, strict=True))
    found |= {"mean": mean, "std": np.sqrt(np.average((levels - mean[:, None]) ** 2, axis=1, weights=counts))}
    return {name: value.reshape(3, 1, 1).tolist() for name, value in found.items()} | {"count": [frames]}
