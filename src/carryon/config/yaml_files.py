"""Reads the YAML files that users write, with errors that name the file and the key."""

import re
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, ValidationInfo, model_validator
from pydantic_core import PydanticCustomError

from carryon.errors import CarryOnError, suggestions

MAX_BYTES = 1_000_000
MAX_NESTING = 32
MAX_VALUES = 200_000

Model = TypeVar("Model", bound=BaseModel)


class Strict(BaseModel):
    """Base of every file schema: a misspelt key is an error, never a silent default."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _name_the_valid_keys(cls, content: Any) -> Any:
        cls.refuse_unknown_keys(content)
        return content

    @classmethod
    def refuse_unknown_keys(cls, content: Any) -> None:
        valid = [field.alias or name for name, field in cls.model_fields.items()]
        for key in content if isinstance(content, dict) else ():
            if key not in valid:
                context = {"key": str(key), "hint": suggestions(str(key), valid)}
                raise PydanticCustomError("unknown_key", "unknown key. {hint}", context)


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    return Path(info.context or "") / path.expanduser()


FilePath = Annotated[Path, AfterValidator(_beside_the_file)]
"""A path in a user's file. A relative one starts at that file's folder, and `~` is the home."""


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, where PyYAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value!r} is repeated", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)

    def construct_number(self, node: yaml.ScalarNode) -> float | str:
        """YAML 1.1 reads 030 as 24 and 1:30 as 90. Here the first is 30, and the second is text."""
        if ":" in node.value:
            return str(node.value)
        if node.tag.endswith("float"):
            return self.construct_yaml_float(node)
        return self.construct_yaml_int(node) if re.search("[xb]", node.value) else int(node.value)


for _kind in ("int", "float"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_kind}", _Loader.construct_number)


def read_yaml(path: Path) -> Any:
    """The one document in a file."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise CarryOnError(f"{path} is larger than {MAX_BYTES:,} bytes.")
        # Text that was pasted from a web page has no-break spaces, which look like any other.
        content = yaml.load(path.read_bytes().replace("\N{NO-BREAK SPACE}".encode(), b" "), _Loader)
    except OSError as error:
        raise CarryOnError(f"Cannot read {path}: {error.strerror}.") from error
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        advice = " Use spaces, not tabs." if r"'\t'" in str(error.problem) else ""
        raise CarryOnError(f"{path}{line}: not valid YAML: {error.problem}.{advice}") from error
    except yaml.reader.ReaderError as error:
        raise CarryOnError(f"{path} is not UTF-8 text: {error.reason}. Save it as UTF-8.") from error
    except ValueError as error:
        raise CarryOnError(f"{path}: not valid YAML: {error}.") from error
    except RecursionError as error:
        raise CarryOnError(f"{path} is nested more than {MAX_NESTING} deep.") from error
    _check_extent(content, path)
    return content


def _check_extent(content: Any, path: Path) -> None:
    """Aliases let a small file stand for a huge or endless tree."""
    pending, count = [(content, 0)], 0
    while pending:
        value, depth = pending.pop()
        children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        count += len(children)
        if depth > MAX_NESTING or count > MAX_VALUES:
            raise CarryOnError(f"{path} is nested over {MAX_NESTING} deep or has over {MAX_VALUES:,} values.")
        pending.extend((child, depth + 1) for child in children)


def validate(
    model: type[Model], content: Any, source: Path | str, section: str = "", folder: Path | None = None
) -> Model:
    """`content`, found under the key `section` of `source`, as a `model`."""
    try:
        return model.model_validate(content, context=folder)
    except ValidationError as error:
        raise CarryOnError(f"{source}: {describe(error, section)}") from error


def describe(error: ValidationError, section: str = "") -> str:
    """The first few problems, each with the key where it lies."""
    problems = []
    # A list counts as too short once its items have been refused.
    within = {problem["loc"][:end] for problem in error.errors() for end in range(len(problem["loc"]))}
    for problem in [p for p in error.errors() if p["type"] != "too_short" or p["loc"] not in within][:3]:
        parts = (section, *problem["loc"], problem["ctx"]["key"] if problem["type"] == "unknown_key" else "")
        key = ".".join(str(part) for part in parts if part != "")
        message = problem["msg"].removeprefix("Value error, ").replace(" after validation", "")
        problems.append((f"{key}: " if key else "") + re.sub("^Tuple", "The list", message))
    return "; ".join(problems)
