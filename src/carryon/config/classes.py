"""Loads a class of the user's own, given as `FILE.py:Class` or `module:Class`."""

import re
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from carryon.errors import CarryOnError

_CLASS = re.compile(r"(.+\.py|[^\W\d]\w*(\.\w+)*):[^\W\d]\w*")


def is_class(name: str) -> bool:
    return bool(_CLASS.fullmatch(name))


def located(name: str, folder: Path | None) -> str:
    """A class's name, with its file's path starting from `folder`."""
    return str(Path(folder or "") / Path(name).expanduser()) if ".py:" in name else name


def make_object(what: str, name: str, options: Mapping[str, Any], methods: Sequence[str]) -> Any:
    """An instance that has each of `methods`, which are written as calls, such as `reset(instruction)`."""
    source, _, class_name = name.rpartition(":")
    if source.endswith(".py") and not Path(source).is_file():
        raise CarryOnError(f"Cannot make the {what}: there is no file {source}.")
    try:
        made = getattr(_import(source), class_name)(**options)
    except Exception as error:
        raise CarryOnError(f"Cannot make the {what} {name}: {error!r}") from error
    for method in (call.partition("(")[0] for call in methods):
        if not callable(getattr(made, method, None)):
            raise CarryOnError(
                f"The {what} {class_name} has no `{method}`. It needs {' and '.join(methods)}."
            )
    return made


@cache
def _import(source: str) -> ModuleType:
    if not source.endswith(".py"):
        return import_module(source)
    sys.path.insert(0, str(Path(source).parent))  # as for a script, so that it finds its neighbours
    spec = spec_from_file_location(f"carryon_own_{Path(source).stem}", source)
    assert spec is not None and spec.loader is not None
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
