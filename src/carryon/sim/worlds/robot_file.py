"""Writes a world's arm out as a robot's description, from which the shield takes its shapes and limits."""

from typing import Any
from xml.etree import ElementTree

import mujoco
import numpy as np
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from .geometry import ArmGeometry, pose_of


def arm_mjcf(geometry: ArmGeometry) -> str:
    """Its base is at the origin, and it has a site `tool`. Meshes become their convex hulls."""
    model, root = geometry.model, ElementTree.Element("mujoco")
    _add(root, "compiler", angle="radian", boundmass=0.01, boundinertia=1e-5)
    assets, elements = _add(root, "asset"), {model.body_parentid[geometry.base]: _add(root, "worldbody")}
    for link in geometry.links:
        placed = {} if link == geometry.base else {"pos": model.body_pos[link], "quat": model.body_quat[link]}
        name = model.body(link).name or f"link {link}"
        elements[link] = body = _add(elements[model.body_parentid[link]], "body", name=name, **placed)
        for joint in map(model.joint, np.flatnonzero(model.jnt_bodyid == link)):
            kind, limits = (
                mujoco.mjtJoint(int(joint.type[0])),
                {"range": joint.range} if joint.limited[0] else {},
            )
            own = {"pos": joint.pos, "axis": joint.axis, "ref": joint.qpos0, **limits}
            _add(body, "joint", name=joint.name, type=kind.name[6:].lower(), **own)
        for geom in map(model.geom, np.flatnonzero(geometry.shaped & (model.geom_bodyid == link))):
            shape = {"size": geom.size}
            if (mesh := geom.dataid[0]) >= 0:
                vertices = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
                _add(assets, "mesh", name=geom.id, vertex=vertices[ConvexHull(vertices).vertices])
                shape = {"mesh": geom.id}
            kind = mujoco.mjtGeom(int(geom.type[0]))
            _add(body, "geom", type=kind.name[7:].lower(), pos=geom.pos, quat=geom.quat, **shape)
    holder = model.site_bodyid[geometry.site]
    tool = np.linalg.inv(pose_of(geometry.data.body(holder))) @ geometry.tool()
    turn = np.roll(Rotation.from_matrix(tool[:3, :3]).as_quat(), 1)
    _add(elements[holder], "site", name="tool", pos=tool[:3, 3].round(6) + 0.0, quat=turn.round(6) + 0.0)
    return ElementTree.tostring(root, "unicode")


def _add(parent: ElementTree.Element, tag: str, **attributes: Any) -> ElementTree.Element:
    return ElementTree.SubElement(
        parent, tag, {k: " ".join(map(str, np.ravel(v))) for k, v in attributes.items()}
    )
