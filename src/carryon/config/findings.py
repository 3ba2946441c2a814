"""What a check of the rig's set-up reports to `carryon doctor`."""

from dataclasses import dataclass
from importlib import import_module


@dataclass(frozen=True)
class Finding:
    subject: str
    """What was checked, such as `wrist camera`."""
    ok: bool
    detail: str
    """What was found."""
    fix: str = ""
    """What the user should do about it. Beside `ok`, it is advice."""


def library(module: str, extra: str) -> Finding:
    """Whether a module of one of the project's extras loads."""
    try:
        version = getattr(import_module(module), "__version__", "installed")
    except ModuleNotFoundError as error:
        return Finding(module, False, str(error), f"In CarryOn's folder: pip install '.[{extra}]'")
    except (ImportError, OSError) as error:
        return Finding(module, False, str(error), "Install the system library that the message names.")
    return Finding(module, True, str(version))
