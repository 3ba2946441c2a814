"""A report's numbers with their intervals, and their plots."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from scipy import stats

from carryon.evaluation.suite import Row, Sample

_NOT_MEASURED = ("variant", "condition", "n")


class Figure(NamedTuple):
    text: str
    value: float | None = None
    interval: tuple[float, float] | None = None
    interval_text: str = ""
    is_rate: bool = False


class Bar(NamedTuple):
    """Its lengths are in percent of the axis."""

    variant: str
    figure: Figure
    start: float
    end: float
    low: float
    high: float


class Plot(NamedTuple):
    metric: str
    ticks: list[tuple[float, str]]
    groups: dict[str, list[Bar]]
    """By condition."""


def figure(row: Row, key: str, samples: Sequence[Sample] = ()) -> Figure:
    """A rate brings its interval. A mean of the samples gets Student's."""
    value = row.get(key)
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        return Figure("" if value is None else text)
    if interval := row.get(f"{key}_ci"):
        low, high = interval
        if -1 <= low <= high <= 1:
            return Figure(f"{value:.1%}", value, (low, high), f"{low:.1%} to {high:.1%}", is_rate=True)
    elif not (interval := _interval_of_mean(row, key, samples)):
        return Figure(_number(value), value)
    low, high = interval
    return Figure(_number(value), value, (low, high), f"{_number(low)} to {_number(high)}")


def _interval_of_mean(row: Row, key: str, samples: Sequence[Sample]) -> tuple[float, float] | None:
    values = [
        sample.get(key)
        for sample in samples
        if sample["variant"] == row.get("variant") and row.get("condition") in ("all", sample["condition"])
    ]
    numbers = [float(value) for value in values if isinstance(value, int | float)]
    if len(set(numbers)) < 2 or len(numbers) < len(values) or not math.isclose(fmean(numbers), row[key]):
        return None
    low, high = stats.t.interval(0.95, len(numbers) - 1, row[key], stats.sem(numbers))
    return max(float(low), 0) if min(numbers) >= 0 else float(low), float(high)


def _number(value: float) -> str:
    return (
        f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}" if isinstance(value, float) else str(value)
    )


def plots(rows: Sequence[Mapping[str, Figure]]) -> list[Plot]:
    """One for each metric that has something to compare, or an interval."""
    conditions = {row["condition"].text for row in rows} - {"all"}
    if len(conditions) == 1 and len(own := [r for r in rows if r["condition"].text != "all"]) * 2 == len(
        rows
    ):
        rows = own  # `all` would only repeat them
    found = []
    for metric in (key for key in (rows[0] if rows else ()) if key not in _NOT_MEASURED):
        drawn = [row for row in rows if row[metric].value is not None]
        if (len(drawn) > 1 and any(row[metric].value for row in drawn)) or any(
            row[metric].interval for row in drawn
        ):
            found.append(_plot(metric, drawn))
    return found


def _plot(metric: str, rows: Sequence[Mapping[str, Figure]]) -> Plot:
    figures = [row[metric] for row in rows]
    reached = [0.0, *(number for f in figures for number in (f.value or 0, *(f.interval or ())))]
    if is_rate := all(f.is_rate for f in figures):
        reached.append(1.0)
    step = 0.25 if is_rate else _round_step((max(reached) - min(reached)) / 4 or 0.25)
    first, last = math.floor(min(reached) / step), max(math.ceil(max(reached) / step), 1)

    def place(number: float) -> float:
        return round(100 * (number / step - first) / (last - first), 2)

    groups: dict[str, list[Bar]] = {}
    for row, f in zip(rows, figures, strict=True):
        start, end = sorted((place(0), place(f.value or 0)))
        low, high = map(place, f.interval or (0, 0))
        groups.setdefault(row["condition"].text, []).append(
            Bar(row["variant"].text, f, start, end, low, high)
        )
    ticks = [
        (place(i * step), f"{i * step:.0%}" if is_rate else f"{i * step:g}") for i in range(first, last + 1)
    ]
    return Plot(metric, ticks, dict(sorted(groups.items(), key=lambda group: group[0] != "all")))


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
