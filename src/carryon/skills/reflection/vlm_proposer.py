"""The paper's proposer: a VLM sees one object's failures, with their pictures, and names new values."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Literal

from PIL import Image
from pydantic import Field

from carryon.clients.vlm.base import BadAnswerError, Vlm
from carryon.config.yaml_files import Strict
from carryon.episodes.reader import Episode
from carryon.errors import CarryOnError
from carryon.skills.library import Revision, Version
from carryon.skills.reflection.cases import RecoveryCase
from carryon.skills.schema import Skill, Value, admit

TRIES = 3
_MAX_ATTEMPTS_SHOWN = 5
_INSTRUCTIONS = (
    "A robot's recovery skill failed to pick an object up. Each failure has its grasp measurements, in "
    "metres and radians, and two pictures, from the external and from the wrist camera. A negative "
    "`clearance` means that no allowed grasp was clear; `needed` is then the tilt and the offset of one that "
    "was. Change the fewest `values` that would have helped, within their `bounds`, for this object, its "
    "shape or all objects."
)


class ProposedChange(Strict):
    name: str = Field(max_length=40)
    value: Value


class Answer(Strict):
    reason: str = Field(max_length=500)
    scope: Literal["object", "shape", "all"]
    changes: list[ProposedChange] = Field(max_length=8)


class VlmProposer:
    def __init__(self, vlm: Vlm, warn: Callable[[str], None]) -> None:
        self._vlm, self._warn = vlm, warn

    def __call__(self, failures: Sequence[RecoveryCase], version: Version) -> list[Revision]:
        targets = dict.fromkeys(case.target for case in failures)
        revisions = (self._revise([c for c in failures if c.target == name], version) for name in targets)
        return [revision for revision in revisions if revision]

    def _revise(self, cases: Sequence[RecoveryCase], version: Version) -> Revision | None:
        known = max(cases, key=lambda case: bool(case.shape))
        everything, shape, own = known.scopes
        scopes = {"all": everything, "shape": shape if known.shape else own, "object": own}
        pictures = [picture for case in cases for picture in _pictures(case)]
        data = {
            "object": known.target,
            "shape": known.shape,
            "values": version.skill(known.target, known.shape).model_dump(),
            "bounds": Skill.model_json_schema()["properties"],
            "failures": [
                {"ending": case.reason, "attempts": [asdict(a) for a in case.attempts[:_MAX_ATTEMPTS_SHOWN]]}
                for case in cases
            ],
        }
        for _ in range(TRIES):
            try:
                answer = self._vlm.ask(_INSTRUCTIONS, data, Answer, pictures)
            except BadAnswerError as error:
                data["last_answer_refused"] = str(error)
                continue
            try:
                changes = admit({change.name: change.value for change in answer.changes})
            except CarryOnError as error:
                data["last_answer_refused"] = str(error)
                continue
            episodes = tuple(case.id for case in cases)
            return Revision(
                scope=scopes[answer.scope], changes=changes, reason=answer.reason, episodes=episodes
            )
        self._warn(
            f"Nothing admitted for the {known.target} in {TRIES} answers. {data['last_answer_refused']}"
        )
        return None


def _pictures(case: RecoveryCase) -> list[Image.Image]:
    """As the first attempt saw the scene."""
    episode = Episode(case.path)
    row = int(abs(episode["step"] - case.attempts[0].looked_at).argmin())
    return [Image.fromarray(episode.picture(camera, row)) for camera in episode.cameras]
