"""Joins an arm and a gripper from robosuite's assets into one MJCF file. Nothing of robosuite is imported."""

from pathlib import Path
from xml.etree import ElementTree

from carryon.errors import CarryOnError, unknown_choice
from carryon.evaluation.worlds import OUTSIDE, installed


def find_assets(given: Path | None) -> Path:
    """robosuite's `models/assets`, in or under a given folder, or else where `carryon eval` installs it."""
    folder = given or installed(OUTSIDE["robosuite"]).parents[1]
    if (grippers := next(folder.absolute().glob("**/grippers/panda_gripper.xml"), None)) is None:
        raise CarryOnError(f"{folder} does not hold robosuite's models.")
    return grippers.parents[1]


def compose(assets: Path, arm: str, gripper: str, folder: Path) -> Path:
    """Writes the model into `folder`."""
    arms = {path.parent.name: path for path in assets.glob("robots/*/robot.xml")}
    grippers = {path.stem: path for path in assets.glob("grippers/*.xml")}
    for kind, name, known in (("arm", arm, arms), ("gripper", gripper, grippers)):
        if name not in known:
            raise CarryOnError(unknown_choice(kind, name, known))
    model, hand = _read(arms[arm], ""), _read(grippers[gripper], "gripper_")
    flange, tool = model.find(".//body[@name='right_hand']"), hand.find(".//site[@name='gripper_grip_site']")
    if flange is None or tool is None:
        raise CarryOnError(f"robosuite's {arm} or {gripper} is not a single arm or its gripper.")
    tool.set("name", "tool")
    flange.extend(hand.iterfind("worldbody/body"))
    model.extend(section for section in hand if section.tag not in ("worldbody", "compiler", "option"))
    folder.mkdir(parents=True, exist_ok=True)
    ElementTree.ElementTree(model).write(path := folder / f"{arm}+{gripper}.xml")
    return path


def _read(path: Path, prefix: str) -> ElementTree.Element:
    """robosuite's loader forgives a repeated asset and an attribute on <default>. MuJoCo does not."""
    root = ElementTree.parse(path).getroot()
    references = ("name", "class", "childclass", "mesh", "material", "texture", "site", "joint", "tendon")
    for element in root.iter():
        if element.tag == "default":
            element.attrib.pop("group", None)
        if file := element.get("file"):
            element.set("file", str(path.parent / file))
            element.set("name", element.get("name", Path(file).stem))
        for key, value in element.items():
            if key.rstrip("12") in (*references, "body"):
                element.set(key, prefix + value)
    for assets in root.iterfind("asset"):
        assets[:] = {(asset.tag, asset.get("name")): asset for asset in reversed(assets)}.values()
    return root
