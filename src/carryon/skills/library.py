"""The skill's versions: one JSON file each, never changed once written. The last accepted one is in use."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, ValidationError

from carryon.config.yaml_files import Strict, describe, validate
from carryon.errors import CarryOnError
from carryon.skills.schema import Changes, Scope, Skill, Value, admit, scopes_of

SHIPPED = Path(__file__).with_name("shipped")
BASE = 0
"""The number of the paper's base skill."""

Admitted = Annotated[Changes, AfterValidator(admit)]
Standing = Literal["accepted", "pending", "refused"]


class Revision(Strict):
    scope: Scope
    changes: Admitted
    reason: str = Field("", max_length=2000)
    episodes: tuple[str, ...] = ()
    """The ids of the failures that it answers."""

    @property
    def summary(self) -> str:
        return f"{self.scope}: " + ", ".join(f"{name} = {value}" for name, value in self.changes.items())


class Replay(Strict):
    """Whether one recorded episode succeeds in simulation, without and with the revisions."""

    episode: str
    before: bool | None
    """None if it was not replayed, as the outcome would change nothing."""
    after: bool


class Version(Strict):
    number: int = Field(ge=0)
    standing: Standing = "accepted"
    origin: Literal["base", "reflection", "edit", "acceptance", "rollback"]
    parent: int | None = None
    """The version that was in use when this one was made."""
    source: int | None = None
    """The version that this one accepts, or rolls back to."""
    author: str = Field("", max_length=200)
    created: str = ""
    note: str = Field("", max_length=2000)
    revisions: tuple[Revision, ...] = ()
    replays: tuple[Replay, ...] = ()
    rules: dict[Scope, Admitted]
    """Every value that this version sets, inherited ones included."""

    @property
    def summary(self) -> str:
        origin = self.origin if self.source is None else f"{self.origin} (of version {self.source})"
        facts = [f"{self.number} {self.standing}, {origin}.", *(f"{r.summary}." for r in self.revisions)]
        return " ".join([*facts, self.note]).strip()

    def revised(self, revisions: Sequence[Revision]) -> dict[str, Changes]:
        rules = {scope: dict(changes) for scope, changes in self.rules.items()}
        for revision in revisions:
            rules.setdefault(revision.scope, {}).update(revision.changes)
        return rules

    def skill(self, name: str = "", shape: str = "") -> Skill:
        """The values for one object. Its own prevail over its shape's, and those over the rest."""
        layers = (self.rules.get(scope, {}) for scope in scopes_of(name, shape))
        return Skill.model_validate({key: value for layer in layers for key, value in layer.items()})

    def differences(self, other: "Version") -> list[tuple[str, str, Value | None, Value | None]]:
        """Scope, name, the value here and the value there. None means inherited from a wider scope."""
        here, there = (
            {(scope, name): value for scope, changes in v.rules.items() for name, value in changes.items()}
            for v in (self, other)
        )
        return [(*k, here.get(k), there.get(k)) for k in sorted(here | there) if here.get(k) != there.get(k)]


class Library:
    """The library of a home. It is the shipped one until the first change, which copies that there."""

    def __init__(self, home: Path) -> None:
        self.folder = home / "skills"

    def versions(self) -> list[Version]:
        """Oldest first."""
        return sorted(map(_read, _files(self.folder) or _files(SHIPPED)), key=lambda version: version.number)

    def current(self) -> Version:
        accepted = [version for version in self.versions() if version.standing == "accepted"]
        if not accepted:
            raise CarryOnError(f"{self.folder} has no accepted version. Move it away to use the shipped one.")
        return accepted[-1]

    def version(self, number: int) -> Version:
        versions = {version.number: version for version in self.versions()}
        if number not in versions:
            raise CarryOnError(f"There is no version {number}. The newest is {max(versions)}.")
        return versions[number]

    def pending(self) -> list[Version]:
        """The proposals that wait for a person."""
        versions = self.versions()
        taken = {version.source for version in versions}
        return [v for v in versions if v.standing == "pending" and v.number not in taken]

    def edit(self, scope: str, changes: Mapping[str, object], author: str, note: str = "") -> Version:
        """A person's own revision, which is in use from the next recovery. A repeated one adds nothing."""
        revision = validate(Revision, {"scope": scope, "changes": admit(changes)}, "The revision is refused")
        if (current := self.current()).revised([revision]) == current.rules:
            return current
        return self.add([revision], origin="edit", author=author, note=note)

    def accept(self, number: int, author: str) -> Version:
        """Applies a proposal that could not be replayed to the version in use."""
        proposal = self.version(number)
        if proposal not in self.pending():
            state = "accepted" if proposal.standing == "pending" else proposal.standing
            raise CarryOnError(f"Version {number} waits for nobody: it was {state}.")
        return self.add(proposal.revisions, origin="acceptance", source=number, author=author)

    def roll_back(self, number: int, author: str = "") -> Version:
        """A new version with an earlier one's values, so that nothing is lost."""
        if (earlier := self.version(number)).standing != "accepted":
            raise CarryOnError(f"Version {number} was never in use: it is {earlier.standing}.")
        return self.add((), rules=earlier.rules, origin="rollback", source=number, author=author)

    def add(self, revisions: Sequence[Revision], **facts: Any) -> Version:
        """The version in use with these revisions, under the next number. `facts` are its other fields."""
        try:
            self._copy_shipped(len(_files(SHIPPED)))
            while True:
                number, parent = self.versions()[-1].number + 1, self.current()
                rules = parent.revised(revisions)
                made = {"number": number, "parent": parent.number, "revisions": revisions, "rules": rules}
                created = datetime.now(UTC).isoformat(timespec="seconds")
                version = validate(Version, made | {"created": created} | facts, "The revision is refused")
                if _create(self.folder / f"{number}.json", version):
                    return version
        except OSError as error:
            raise CarryOnError(f"Cannot write to {self.folder}: {error.strerror}.") from error

    def start_from_base(self) -> None:
        """Makes a home without a library of its own begin with the base skill alone."""
        self._copy_shipped(BASE + 1)

    def _copy_shipped(self, count: int) -> None:
        if _files(self.folder):
            return
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        # Whole or not at all: a recovery may read the library at any moment.
        with tempfile.TemporaryDirectory(dir=self.folder.parent) as scratch:
            (draft := Path(scratch) / "skills").mkdir()
            for number in range(count):
                _create(draft / f"{number}.json", _read(SHIPPED / f"{number}.json"))
            try:
                draft.rename(self.folder)
            except OSError:
                if not _files(self.folder):  # else another process has just done the same
                    raise


def _files(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*.json") if path.stem.isdecimal()]


def _read(path: Path) -> Version:
    try:
        version = Version.model_validate_json(path.read_bytes())
    except OSError as error:
        raise CarryOnError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValidationError, CarryOnError) as error:
        why = describe(error) if isinstance(error, ValidationError) else str(error)
        raise CarryOnError(f"{path} is no valid version of the skill: {why}") from error
    if version.number != int(path.stem):
        raise CarryOnError(f"{path} holds version {version.number}.")
    return version


def _create(path: Path, version: Version) -> bool:
    """False if the number is taken. The file appears whole, and read-only."""
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft:
        draft.write(version.model_dump_json(indent=1, exclude_defaults=True).encode() + b"\n")
        draft.flush()
        os.fchmod(draft.fileno(), 0o444)
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return False
    return True
