"""Opens a recorded episode, finished or not, and hands out only what matches its digest."""

import hashlib
import json
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numcodecs import blosc, get_codec
from numpy.typing import NDArray
from pydantic import BaseModel, Field, NonNegativeInt, PositiveInt, TypeAdapter

from carryon.conventions import PERIOD_S, Bytes, Floats32
from carryon.episodes.format import DEPTH_UNIT, is_picture, read_attributes
from carryon.episodes.jpeg import Jpeg
from carryon.episodes.labels import read_labels
from carryon.errors import CarryOnError
from carryon.messages.tasks import Status

if TYPE_CHECKING:
    from carryon.robot.kinematics import Chain

_STATUS = TypeAdapter(Status)


class DamagedError(CarryOnError):
    """A part of an episode is missing, unreadable or altered."""

    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"{path} is damaged: {problem}")
        self.problem = problem

    def __reduce__(self) -> tuple[Any, ...]:
        return CarryOnError, self.args  # so that a benchmark's worker can pass it on


class Episode:
    """`episode["state/joints"]` is that array, with one row a step.

    The first use of an array compares all of it with its digest. `verify` does so for every array.
    """

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.attributes = read_attributes(self.path)
        if not (self.path / ".zgroup").is_file():
            raise CarryOnError(f"{path} is not an episode.")
        self.steps: int = self.attributes["steps"]
        self.picture_steps: int = self.attributes.get("picture_steps", self.steps)
        """How many rows, from the first, have pictures. Fewer than `steps` if pictures ceased."""
        self.complete: bool = self.attributes["complete"]
        self.digests: dict[str, str] = self.attributes.get("sha256", {})
        self._arrays: dict[str, StoredArray] = {}

    @property
    def status(self) -> Status | None:
        """The task as last recorded. None if the recording broke off before the first word of it."""
        recorded = self.attributes.get("status")
        try:
            return _STATUS.validate_python(recorded) if recorded else None
        except ValueError as error:
            raise DamagedError(self.path, "its status is not as the format has it.") from error

    @property
    def labels(self) -> dict[str, Any]:
        return read_labels(self.path)

    @property
    def cameras(self) -> tuple[str, ...]:
        """In the rig's order."""
        return tuple(key.removesuffix("/rgb") for key in self.digests if key.endswith("/rgb"))

    @cached_property
    def period(self) -> float:
        """Seconds a step. Episodes that don't say are from when every rig had the default rate."""
        return float(self.row("state/period", 0)) if "state/period" in self else PERIOD_S

    @property
    def robot(self) -> str:
        """Episodes that don't say are from when every rig had an FR3."""
        return str(self.attributes.get("robot", {}).get("name", "fr3"))

    @cached_property
    def chain(self) -> "Chain":
        """For `link_poses` alone. Another arm's geometry is in the episode, so its model isn't needed."""
        from carryon.robot.kinematics import fr3_chain

        if not (offsets := self.attributes.get("robot", {}).get("offsets")):
            return fr3_chain()
        return fr3_chain()._replace(offsets=np.array(offsets), limits=np.zeros((len(offsets) - 1, 2)))

    def __contains__(self, key: str) -> bool:
        """An array or a group. A real rig's episode has no `truth`, and an earlier version's fewer arrays."""
        return key in self.digests or any(name.startswith(f"{key}/") for name in self.digests)

    def __getitem__(self, key: str) -> NDArray[Any]:
        return self.rows(key, 0, self.steps)

    def rows(self, key: str, start: int, stop: int) -> NDArray[Any]:
        if self.steps == 0:
            return np.empty(0)
        return self._verified(key).read(start, min(stop, self._length(key)))

    def row(self, key: str, step: int) -> NDArray[Any]:
        if (index := range(self.steps)[step]) >= self._length(key):
            raise CarryOnError(
                f"{self.path} has no pictures from row {self.picture_steps} on: the disk was full, "
                "or CARRYON_PICTURES was `first`."
            )
        return np.asarray(self.rows(key, index, index + 1)[0])

    def picture(self, camera: str, step: int) -> Bytes:
        """One colour image, or the last one if pictures had ceased by then."""
        return self.row(f"{camera}/rgb", min(range(self.steps)[step], self.picture_steps - 1))

    def has_depth(self, camera: str) -> bool:
        return f"{camera}/depth" in self

    def depth(self, camera: str, step: int) -> Floats32:
        """One depth image, in metres. It is empty from a camera without depth."""
        if camera in self.cameras and not self.has_depth(camera):
            return np.empty((0, 0), np.float32)
        return np.asarray(self.row(f"{camera}/depth", step) * DEPTH_UNIT, np.float32)

    def attributes_of(self, group: str) -> Any:
        key = f"{group}/.zattrs"
        try:
            content = (self.path / key).read_bytes()
        except OSError as error:
            raise DamagedError(self.path, f"{key} is missing or unreadable.") from error
        self._require_digest(key, hashlib.sha256(content).hexdigest())
        return json.loads(content)

    def problems(self, pictures: bool = True) -> list[str]:
        """One sentence for each part that doesn't match its digest."""
        found = [] if self.digests or self.steps == 0 else ["The digests are missing."]
        for key in self.digests:
            try:
                if key.endswith("/.zattrs"):
                    self.attributes_of(key.removesuffix("/.zattrs"))
                elif pictures or not is_picture(key):
                    self._verified(key)
            except DamagedError as error:
                found.append(error.problem)
        return found

    def verify(self, pictures: bool = True) -> None:
        """Refuses an episode of which any part is damaged. Without `pictures` those wait for their use."""
        if problems := self.problems(pictures):
            raise DamagedError(self.path, problems[0])

    def _length(self, key: str) -> int:
        """After a kill an array may hold more than was committed."""
        return self.picture_steps if is_picture(key) else self.steps

    def _verified(self, key: str) -> "StoredArray":
        if key not in self._arrays:
            if key not in self.digests and not (self.path / key / ".zarray").exists():
                raise KeyError(key)
            array = StoredArray(self.path, key)
            self._require_digest(key, array.digest(self._length(key)))
            self._arrays[key] = array
        return self._arrays[key]

    def _require_digest(self, key: str, digest: str) -> None:
        if digest != self.digests.get(key):
            raise DamagedError(self.path, f"{key} is altered, or a part is missing.")


class _Layout(BaseModel):
    """A `.zarray` as the recorder writes it."""

    shape: tuple[NonNegativeInt, ...] = Field(min_length=1)
    chunks: tuple[PositiveInt, ...] = Field(min_length=1)
    dtype: str
    compressor: dict[str, Any] | None
    filters: None
    order: Literal["C"]


class StoredArray:
    """An array's files, unverified. Zarr takes a millisecond a chunk, and fills a missing one with zeros."""

    def __init__(self, episode: Path, key: str) -> None:
        self.folder = episode / key
        self._unreadable = DamagedError(episode, f"{key} is missing or unreadable.")
        try:
            self._layout = _Layout.model_validate_json((self.folder / ".zarray").read_bytes())
            self.dtype = np.dtype(self._layout.dtype)
        except (OSError, TypeError, ValueError) as error:
            raise self._unreadable from error
        self._is_jpeg = (self._layout.compressor or {}).get("id") == Jpeg.codec_id

    def digest(self, rows: int) -> str:
        """Of the values, or of a JPEG array's files."""
        digest, size = hashlib.sha256(), self._layout.chunks[0]
        for start in range(0, min(rows, self._layout.shape[0]), size):
            if self._is_jpeg:
                digest.update(self._content(self._chunk(start)))
            else:
                digest.update(self.read(start, min(start + size, rows)).tobytes())
        return digest.hexdigest()

    def read(self, start: int, stop: int) -> NDArray[Any]:
        (length, *shape), size = self._layout.shape, self._layout.chunks[0]
        stop = min(stop, length)
        if start >= stop or 0 in shape:
            return np.empty((max(stop - start, 0), *shape), self.dtype)
        numbers = range(start // size, -(-stop // size))
        chunks = [self.decode(self._chunk(number)) for number in numbers]
        return np.concatenate(chunks)[start % size :][: stop - start]

    def decode(self, chunk: Path) -> NDArray[Any]:
        layout, content = self._layout, self._content(chunk)
        try:
            if self._is_jpeg:
                return np.reshape(Jpeg().decode(content), (1, *layout.shape[1:]))
            values = np.frombuffer(blosc.decompress(content) if layout.compressor else content, self.dtype)
            return values.reshape(layout.chunks[0], *layout.shape[1:])
        except (OSError, RuntimeError, SystemError, MemoryError, TypeError, ValueError) as error:
            raise self._unreadable from error

    def encode(self, values: NDArray[Any]) -> bytes:
        """The content of a chunk's file."""
        compressor = self._layout.compressor
        return bytes(get_codec(compressor).encode(values)) if compressor else values.tobytes()

    def _chunk(self, number: int) -> Path:
        return self.folder / f"{number}{'.0' * (len(self._layout.shape) - 1)}"

    def _content(self, chunk: Path) -> bytes:
        try:
            return chunk.read_bytes()
        except OSError as error:
            raise self._unreadable from error
