"""The policy's section of the rig's configuration."""

import re
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, JsonValue, ValidationInfo, field_validator, model_validator

from carryon.config.classes import is_class
from carryon.config.yaml_files import Strict
from carryon.errors import unknown_choice

PRESETS = Path(__file__).with_name("presets")

_WITH_URL = re.compile(r"(.+?)@(\w+://.*)")
_REAL_TIME_TIMEOUT_S, _LOCKSTEP_TIMEOUT_S = 2.0, 60.0


def shipped_presets() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.yml"))


def is_preset(name: str) -> bool:
    return name.endswith((".yml", ".yaml")) or name in shipped_presets()


class PolicyConfig(Strict):
    backend: str = "builtin"
    """`builtin`, a preset by name or file, or a class as `FILE.py:Class` or `module:Class`."""
    url: str | None = None
    """The preset's server, by default on this machine at its usual port. Also written `PRESET@URL`."""
    api_key_env: str | None = None
    """The variable with a key, sent as `Authorization: Api-Key` or as GR00T's token. LeRobot takes none."""
    options: dict[str, JsonValue] = Field({})
    """Keyword arguments for a class."""
    timeout_s: float | None = Field(None, gt=0, le=600)
    """For each call, from connecting to the last byte. By default 2, and in lock-step 60."""
    warm_up_s: float = Field(60.0, gt=0, le=280)
    """In real time, the time-out of one call at start-up, in which a server may compile its model."""
    latency_s: float = Field(0.0, ge=0, le=2)
    """In lock-step, how long after its observation an answer takes effect. Real time has the real delay."""

    @model_validator(mode="before")
    @classmethod
    def _split_off_the_url(cls, content: Any) -> Any:
        if isinstance(content, dict) and (match := _WITH_URL.fullmatch(str(content.get("backend")).strip())):
            return content | {"backend": match[1], "url": match[2]}
        return content

    @field_validator("backend")
    @classmethod
    def _locate(cls, backend: str, info: ValidationInfo) -> str:
        """Only the `vla` node opens a file, as it may lie on that node's machine alone."""
        if backend.endswith((".yml", ".yaml")) or (".py:" in backend and is_class(backend)):
            return str(Path(info.context or "") / Path(backend).expanduser())
        if backend == "builtin" or is_preset(backend) or is_class(backend):
            return backend
        choices = ["builtin", *shipped_presets(), "FILE.yml", "FILE.py:Class", "module:Class"]
        raise ValueError(unknown_choice("policy", backend, choices))

    @field_validator("url")
    @classmethod
    def _check_url(cls, url: str | None) -> str | None:
        if url is not None:
            parts = urlsplit(url)
            if (
                parts.scheme not in ("ws", "wss", "http", "https", "tcp")
                or not parts.hostname
                or parts.port == 0
            ):
                raise ValueError("write it as ws://HOST:PORT, http://HOST:PORT or tcp://HOST:PORT")
            if parts.username is not None:
                raise ValueError("it must hold no name or password; put a key in `api_key_env`'s variable")
        return url

    @model_validator(mode="after")
    def _server_has_a_preset(self) -> Self:
        if self.url and "backend" not in self.model_fields_set:
            raise ValueError(f"a `url` needs a preset as `backend`: {', '.join(shipped_presets())} or a file")
        return self

    @property
    def kind(self) -> Literal["builtin", "preset", "class"]:
        return "builtin" if self.backend == "builtin" else "preset" if is_preset(self.backend) else "class"

    def call_timeout_s(self, lockstep: bool) -> float:
        """Lock-step waits longer by default, as its world stands still meanwhile."""
        return self.timeout_s or (_LOCKSTEP_TIMEOUT_S if lockstep else _REAL_TIME_TIMEOUT_S)

    @property
    def patience_s(self) -> float:
        """How long, on the rig's clock, the policy may propose nothing before an operator is called."""
        waiting = 0.0 if self.kind == "builtin" else self.call_timeout_s(lockstep=False)
        return 1.0 + max(waiting, self.latency_s)
