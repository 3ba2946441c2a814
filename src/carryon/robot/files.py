"""Reads a robot's model and the YAML file beside it, and reduces the model to the arm and its gripper."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any
from xml.etree import ElementTree

import numpy as np
from pydantic import Field

from carryon.config.yaml_files import FilePath, Strict, read_yaml, validate
from carryon.errors import CarryOnError, suggestions

TOOL = "tool"
"""Every prepared model has a site and a body of this name."""
FLANGE = "flange"
"""And a body of this name: the model's own, or else one at the origin of the last link."""
VISUAL, HULL = 2, 3
"""The geom groups of a prepared model."""

_YAML = (".yml", ".yaml")
_MESHES = (".stl", ".obj", ".msh")


class RobotFile(Strict):
    """What is left out comes from the model. Lists have an entry for each joint, from the base."""

    model: FilePath
    """A file, or a shipped robot. A YAML file beside a model of the same name needs none."""
    tool: str = TOOL
    """The site or link between the fingertips, with z along the fingers."""
    home: tuple[float, ...] | None = None
    """Where a simulated arm starts, and toward which a seventh joint's elbow drifts."""
    limits: tuple[tuple[float, float], ...] | None = None
    """Low and high. Without any in the model, a turn each way."""
    speeds: tuple[Annotated[float, Field(gt=0, le=20)], ...] | None = None
    """By default a URDF's, or else 1.5 rad/s."""
    forces: tuple[Annotated[float, Field(gt=0)], ...] | None = None
    """The most torque of each simulated joint."""
    braking: tuple[tuple[Annotated[float, Field(gt=0)], Annotated[float, Field(ge=0)]], ...] | None = None
    """Each joint's (a, b): at a distance d, it turns toward a limit no faster than sqrt(2 a d) - b."""
    gripper: str = ""
    """Its make, to compare with the one that a checkpoint was trained on."""
    grip_forces: tuple[Annotated[float, Field(gt=0)], Annotated[float, Field(gt=0)]] = (5.0, 70.0)
    """The least and the most with which the fingers can press."""
    reach: float | None = Field(None, gt=0.1, le=3)
    """How far from the base's axis the tool may go."""
    ceiling: float | None = Field(None, gt=0, le=3)
    """How far above the base the tool may go."""
    rear: float | None = Field(None, ge=0, le=3)
    """How far behind the base's axis the tool may go."""
    fingers: dict[str, tuple[float, float]] | None = None
    """The open and the closed position of each finger joint."""
    may_touch: tuple[tuple[str, str], ...] = ()
    """Pairs of links whose contact is no self-collision."""


def read_robot_file(path: Path, shipped: Mapping[str, Callable[[], RobotFile]]) -> tuple[RobotFile, str]:
    """`path` is a model, or a YAML file that names a model or a shipped robot. It is returned too."""
    if not path.is_file():
        raise CarryOnError(
            f"There is no robot file {path}. Give an MJCF, URDF or YAML file, or: {', '.join(shipped)}."
        )
    is_yaml = path.suffix.lower() in _YAML
    beside = (
        path if is_yaml else next((file for file in map(path.with_suffix, _YAML) if file.is_file()), None)
    )
    content = (beside and read_yaml(beside)) or {}
    if not isinstance(content, dict):
        raise CarryOnError(f"{beside}: a robot's YAML file is a mapping, with keys such as 'home'.")
    base = str(content.get("model")) if is_yaml else ""
    if base in shipped:
        own = shipped[base]().model_dump()
        content = own | content | {"model": own["model"]}
    elif not is_yaml:
        content |= {"model": path}
    return validate(RobotFile, content, beside or path, folder=path.parent), base


def read_model(path: Path) -> Any:
    """The `MjSpec` of an MJCF or URDF file."""
    import mujoco

    if not path.is_file():
        raise CarryOnError(f"There is no model file {path}.")
    try:
        return mujoco.MjSpec.from_file(str(path))
    except ValueError as error:
        advice = " Expand it with xacro first." if path.suffix == ".xacro" else ""
        raise CarryOnError(f"{path} is not an MJCF or URDF model: {_one_line(error)}.{advice}") from error


def compiled(spec: Any, path: Path) -> Any:
    try:
        return spec.compile()
    except ValueError as error:
        raise CarryOnError(f"{path}: {_one_line(error)}.") from error


def urdf_speeds(path: Path) -> dict[str, float]:
    """By joint. MuJoCo drops them, and MJCF has none."""
    try:
        joints = ElementTree.parse(path).iterfind("joint")
    except ElementTree.ParseError:  # MuJoCo reads some MJCF that is not strictly XML
        return {}
    limits = {joint.get("name", ""): joint.find("limit") for joint in joints}
    return {name: float(limit.get("velocity", 0)) for name, limit in limits.items() if limit is not None}


def prepare(spec: Any, file: RobotFile, visual: bool) -> None:
    """Leaves one tree of named links, whose joints are the arm's and then the fingers', undriven."""
    for name, items in (("link", spec.bodies), ("joint", spec.joints)):
        for number, item in enumerate(items):
            item.name = item.name or f"{name} {number}"
    path = list(_way_to_base(_add_tool(spec, file)))
    last = next((body for body in path if body.joints), None)
    if last is None:
        raise CarryOnError(f"{file.model}: there is no joint between the base and {file.tool!r}.")
    own = {body.name for body in (*path, *last.find_all("body"))}
    for kind in ("keys", "actuators", "sensors", "equalities", "tendons", "pairs", "cameras", "lights"):
        _delete(spec, getattr(spec, kind))
    _delete(spec, [joint for joint in spec.joints if joint.parent.name not in own])
    _delete(spec, [body for body in spec.worldbody.bodies if body.name not in own])
    _delete(spec, [g for g in spec.geoms if g.parent.name == "world" or g.type.name == "mjGEOM_PLANE"])
    if spec.body(FLANGE) is None:
        last.add_body(name=FLANGE)
    _sort_geoms(spec, visual)
    for mesh in spec.meshes:
        mesh.file = mesh.file and str(_mesh_path(mesh.file, file.model.parent / spec.meshdir))
    for joint in spec.joints:  # so that ranges which are set later are in radians
        if spec.compiler.degree and joint.type.name == "mjJNT_HINGE":
            joint.range, joint.ref = np.radians(joint.range), np.radians(joint.ref)
    for item in (*spec.bodies, *spec.geoms, *spec.sites, *spec.frames) if spec.compiler.degree else ():
        item.alt.euler, item.alt.axisangle[3] = np.radians(item.alt.euler), np.radians(item.alt.axisangle[3])
    compiler = spec.compiler
    compiler.degree = False
    compiler.fusestatic = compiler.discardvisual = False
    compiler.balanceinertia, compiler.boundmass, compiler.boundinertia = True, 1e-3, 1e-7


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split()).removeprefix("Error: ").rstrip(".")


def _delete(spec: Any, items: list[Any]) -> None:
    for item in list(items):
        spec.delete(item)


def _way_to_base(body: Any) -> Iterator[Any]:
    while body.name != "world":
        yield body
        body = body.parent


def _add_tool(spec: Any, file: RobotFile) -> Any:
    site, link = spec.site(file.tool), spec.body(file.tool)
    if site is None and link is None:
        names = [item.name for item in (*spec.sites, *spec.bodies[1:]) if item.name]
        raise CarryOnError(
            f"{file.model} has no site or link named {file.tool!r}. Add one between the fingertips, with z "
            f"along the fingers, or name one under `tool` in {file.model.with_suffix('.yml').name}. "
            f"{suggestions(file.tool, names)}"
        )
    for namesake in filter(None, (spec.site(TOOL), spec.body(TOOL))):
        namesake.name = f"{TOOL} of the model"
    if site is None:
        tool = link.add_body(name=TOOL)
    else:
        tool = site.parent.add_body(name=TOOL, pos=site.pos, quat=site.quat)
        tool.alt = site.alt
        if site.frame:
            tool.set_frame(site.frame)
    tool.add_site(name=TOOL, group=4)
    return tool


def _sort_geoms(spec: Any, visual: bool) -> None:
    """A link with only one of the two kinds of shape uses it as the other too."""
    files = {mesh.name or Path(mesh.file).stem: mesh.file for mesh in spec.meshes}
    for body in spec.bodies[1:]:
        solid = [geom for geom in body.geoms if geom.contype or geom.conaffinity]
        drawn = [geom for geom in body.geoms if not (geom.contype or geom.conaffinity)]
        readable = [g for g in drawn if (files.get(g.meshname) or ".obj").lower().endswith(_MESHES)]
        solid, shown = (solid, readable * visual) if solid else (readable, [])
        for geom in drawn:
            geom.group = -1
        for geom in shown:
            geom.group = VISUAL
        for geom in solid:
            geom.group, geom.contype, geom.conaffinity, geom.margin, geom.gap = HULL, 1, 1, 0, 0
            if visual and not shown:
                _add_visual_copy(body, geom)
    _delete(spec, [geom for geom in spec.geoms if geom.group < 0])
    used = {geom.meshname for geom in spec.geoms}
    _delete(spec, [mesh for mesh in spec.meshes if (mesh.name or Path(mesh.file).stem) not in used])


def _add_visual_copy(body: Any, geom: Any) -> None:
    copy = body.add_geom(group=VISUAL, contype=0, conaffinity=0, mass=0)
    for name in ("type", "size", "pos", "quat", "alt", "fromto", "meshname", "rgba", "material"):
        setattr(copy, name, getattr(geom, name))
    if geom.frame:
        copy.set_frame(geom.frame)


def _mesh_path(name: str, folder: Path) -> Path:
    """A ROS package is looked for in the model's folder and those above it."""
    if not name.startswith("package://"):
        return folder / name.removeprefix("file://")
    package, _, within = name.removeprefix("package://").partition("/")
    places = (above / inner / within for above in (folder, *folder.parents) for inner in (package, ""))
    return next((place for place in places if place.is_file()), folder / package / within)
