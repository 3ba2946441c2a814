"""Finds a scene file and splits it into its catalogue and its world."""

from pathlib import Path
from typing import Any, Literal

from carryon.config.yaml_files import Model, Strict, read_yaml, validate
from carryon.errors import CarryOnError, unknown_choice

BUILT_IN_SCENES = Path(__file__).parent / "scenes"


class _Sections(Strict):
    catalogue: dict[str, Any]
    world: dict[str, Any] | None = None
    tasks: Any = None


def find_scene(scene: str) -> Path:
    """The file of a built-in scene's name, or of a path."""
    built_in = {path.stem: path for path in BUILT_IN_SCENES.glob("*.yml")}
    if scene in built_in:
        return built_in[scene]
    if (path := Path(scene).expanduser()).is_file():
        return path.resolve()
    raise CarryOnError(f"{unknown_choice('scene', scene, built_in)} A path to a scene file works too.")


def built_in_pictures(folder: Path, name: str) -> list[Path]:
    """Of a simulated object, if `folder` is the built-in scenes'. Elsewhere that name may look different."""
    pattern = f"pictures/{name.replace(' ', '_')}-*.jpg"
    return sorted(folder.glob(pattern)) if folder == BUILT_IN_SCENES else []


def read_section(scene: str, section: Literal["catalogue", "world"], model: type[Model]) -> Model:
    """One part of a scene, validated."""
    path = find_scene(scene)
    content = read_yaml(path)
    if not isinstance(content, dict):
        raise CarryOnError(f"{path}: a scene is a mapping with the keys 'catalogue' and 'world'.")
    part = getattr(validate(_Sections, content, path), section)
    if part is None:
        raise CarryOnError(f"{path}: the simulator needs the key {section!r}.")
    return validate(model, part, path, section, path.parent)
