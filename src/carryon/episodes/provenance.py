"""The versions of everything that made an episode."""

import hashlib
import platform
import re
from importlib import metadata
from pathlib import Path
from typing import Any

from carryon.clients.embeddings import MODEL
from carryon.config.rig import SWITCHABLE, rig_for
from carryon.config.settings import DATAFLOW, Settings
from carryon.robot.description import DEFAULT_ROBOT
from carryon.world.catalogue import load_catalogue

_DISTRIBUTION = "carryon-dora"


def provenance(settings: Settings) -> dict[str, Any]:
    required = [line for line in metadata.requires(_DISTRIBUTION) or () if "extra ==" not in line]
    packages = [_DISTRIBUTION, *(re.split(r"[^\w.-]", line)[0] for line in required)]
    rig = rig_for(settings)
    package, nodes = DATAFLOW.parent, DATAFLOW.parent / "nodes"
    # In a checkout `nodes` is a link, which a recursive glob doesn't enter.
    files = sorted({*package.rglob("*"), *nodes.rglob("*")})
    robot = {}
    if rig.robot != DEFAULT_ROBOT:
        robot = {"robot": {"name": Path(rig.robot).stem, "offsets": rig.description.chain.offsets.tolist()}}
    return {
        **robot,
        "versions": {
            "python": platform.python_version(),
            "packages": {name: metadata.version(name) for name in packages},
            "code_sha256": _digest([path for path in files if path.suffix in (".py", ".yml", ".json")]),
            "models_sha256": {
                path.name: _digest([path]) for path in files if path.suffix in (".onnx", ".npz")
            },
            "embedding_model": MODEL,
        },
        "settings": settings.model_dump(include={"seed", "clock", "shield", "recovery", "shadow"}),
        "backends": {name: getattr(rig, name).backend for name in (*SWITCHABLE, "planner")},
        "catalogue": load_catalogue(settings.scene).model_dump(mode="json"),
    }


def _digest(files: list[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
