"""Finds the suites, and runs one by name."""

import re
from importlib import import_module
from pathlib import Path

from carryon.config.rig import rig_for
from carryon.errors import CarryOnError, unknown_choice
from carryon.evaluation.suite import Options, Row

_WITH_ANY_POLICY = ("gaps", "libero", "nominal", "recovery", "safety")


def suites() -> list[str]:
    """The modules and packages here that define `run`. Their text is searched, as some are slow to import."""
    folder = Path(__file__).parent
    sources = {path.stem: path for path in folder.glob("[!_]*.py")}
    sources |= {path.parent.name: path for path in folder.glob("*/__init__.py")}
    return sorted(name for name, path in sources.items() if re.search(rb"(?m)^def run\(", path.read_bytes()))


def run_suite(name: str, options: Options) -> list[Row]:
    if (module := name.replace("-", "_")) not in suites():
        raise CarryOnError(unknown_choice("suite", name, suites()))
    if "scene" in options.settings.model_fields_set:
        raise CarryOnError("A suite would ignore CARRYON_SCENE. Try `carryon eval --env SCENE`.")
    if rig_for(options.settings).policy.kind != "builtin" and module not in _WITH_ANY_POLICY:
        raise CarryOnError(
            f"The suite {name} would ignore your policy. Try `carryon eval --policy`, "
            f"or one of: {', '.join(_WITH_ANY_POLICY)}."
        )
    rows: list[Row] = import_module(f"carryon.bench.{module}").run(options)
    return rows
