"""The rig's configuration file, given by `--rig`."""

from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from carryon.yaml_files import Strict, read_yaml, validate


class GuardZone(Strict):
    """A box in the base's frame that must stay empty, but for the arm, while a task runs."""

    name: str = Field(min_length=1, max_length=80)
    low: tuple[float, float, float]
    high: tuple[float, float, float]

    @model_validator(mode="after")
    def _check_corners(self) -> Self:
        if any(low >= high for low, high in zip(self.low, self.high, strict=True)):
            raise ValueError("`low` must be below `high` in x, y and z")
        return self


class Rig(Strict):
    guard_zones: tuple[GuardZone, ...] = Field((), max_length=64)


def load_rig(path: Path | None) -> Rig:
    return validate(Rig, read_yaml(path) or {}, path) if path else Rig()
