"""Removes a user's name and words from all that the home and the episodes hold.

Texts are blanked in place and digests renewed, so what the arm did can still be audited. What says whose
a record is goes last, so an erasure that was interrupted is finished by running it again.
"""

import contextlib
import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from carryon.config.settings import Settings
from carryon.episodes.audit_log import AuditLog, Body, is_running
from carryon.episodes.folders import CRASH_LOG, replays_of
from carryon.episodes.format import is_picture, overall_digest
from carryon.episodes.labels import LABELS_FILE
from carryon.episodes.reader import DamagedError, Episode, StoredArray
from carryon.episodes.redaction import ERASED, KEPT_FIELDS, without_operator, without_words
from carryon.episodes.trial_log import erase_from_trial_logs
from carryon.episodes.writer import replace_file
from carryon.errors import BusyError, CarryOnError
from carryon.memory.database import Database
from carryon.memory.user_names import checked_user, user_key
from carryon.memory.users import UserMemory


@dataclass(frozen=True)
class Erased:
    """How many of each held the user's words."""

    entries: int
    """Of the memory."""
    tasks: int
    """In the audit log."""
    episodes: int


def erase_user(settings: Settings, name: str) -> Erased:
    """It may run beside a graph, and changes nothing while a task with this user's words is open."""
    user = checked_user(name)
    try:
        with contextlib.closing(AuditLog(settings.home)) as log:
            tasks, episodes = _erase_records(settings, log, user)
    except OSError as error:
        raise CarryOnError(f"The erasure is not finished: {error}. Mend that, and erase again.") from error
    with contextlib.closing(Database(settings.home)) as database:
        return Erased(UserMemory(database, name).erase(), tasks, episodes)


def _erase_records(settings: Settings, log: AuditLog, user: str) -> tuple[int, int]:
    asked, operated, folders = set(), set(), {settings.home, settings.episode_folder}
    for task_id in log.task_ids():
        entries = log.entries(task_id)
        bodies = [entry.body for entry in entries]
        folders |= {Path(body["episodes"]) for body in bodies if body.get("episodes")}
        folders |= {Path(body["episode"]).parent for body in bodies if body.get("episode")}
        if _user_of(bodies[0]) == user:
            asked.add(task_id)
        elif without_operator(bodies, user) != bodies:
            operated.add(task_id)
        else:
            continue
        if is_running(entries):
            raise BusyError(f"Nothing was erased: task {task_id} is open. Cancel it, or wait for its end.")
    paths = sorted({path for folder in folders for path in _episodes_under(folder)})
    finished = (path for path in paths if not is_running(log.entries(path.stem)))
    episodes = sum(_erase_from_episode(path, log, user, asked) for path in finished)
    erase_from_trial_logs(settings.home, user, asked)
    (settings.home / CRASH_LOG).unlink(missing_ok=True)  # a traceback may quote anyone
    for task_id in asked | operated:
        log.erase(task_id, partial(without_words if task_id in asked else without_operator, user=user))
    log.compact()
    return len(asked | operated), episodes


def _user_of(record: Any) -> str | None:
    """Of a status, or of a request's entry."""
    name = record.get("request", {}).get("user") if isinstance(record, dict) else None
    return user_key(name) if isinstance(name, str) else None


def _episodes_under(folder: Path) -> Iterator[Path]:
    for parent, subfolders, _ in os.walk(folder):
        for name in [name for name in subfolders if name.endswith(".zarr")]:
            subfolders.remove(name)
            yield Path(parent).resolve() / name


def _erase_from_episode(path: Path, log: AuditLog, user: str, asked: Collection[str]) -> bool:
    try:
        episode = Episode(path)
    except (CarryOnError, PermissionError):
        if path.stem in asked:  # it doesn't open, so it cannot be redacted
            _remove_replays(path)
            shutil.rmtree(path.resolve())
        return path.stem in asked
    attributes, status = dict(episode.attributes), episode.attributes.get("status")
    owner = _user_of(status)
    if own := owner == user if owner else path.stem in asked:
        names = {item["name"] for item in attributes.get("catalogue", {}).get("objects", ())}
        attributes["sha256"] = _erase_from_arrays(episode, log, names)
        attributes["status"] = without_words(status, user, names)
    elif status:
        attributes["status"] = without_operator(status, user)
    relabelled = _erase_from_labels(path / LABELS_FILE, user, own)
    if changed := own or attributes != episode.attributes:
        _remove_replays(path)
        replace_file(path / ".zattrs", json.dumps(attributes).encode())
    return changed or relabelled


def _erase_from_arrays(episode: Episode, log: AuditLog, names: Collection[str]) -> dict[str, str]:
    """Returns the new digests. An array that didn't match its digest gets no new one."""
    digests, arrays = dict(episode.digests), list(_text_arrays(episode.path))
    for key in digests.keys() & {key for key, _ in arrays}:
        with contextlib.suppress(DamagedError):
            digests[key] = hashlib.sha256(_blanked(episode[key], names).tobytes()).hexdigest()
    if digests != episode.digests:
        old, new = overall_digest(episode.digests), overall_digest(digests)
        task_id = (
            (episode.attributes.get("status") or {}).get("request", {}).get("task_id", episode.path.stem)
        )
        log.erase(task_id, lambda bodies: [_with_digest(body, old, new) for body in bodies])
        replace_file(episode.path / ".zattrs", json.dumps(episode.attributes | {"sha256": digests}).encode())
    for key, array in arrays:
        # Every file, since after a kill there are rows beyond those that were committed.
        for chunk in list((episode.path / key).glob("[0-9]*")):
            content = None
            with contextlib.suppress(DamagedError):
                content = array.encode(_blanked(array.decode(chunk), names)) if array else None
            if content is None:
                chunk.unlink()
            elif content != chunk.read_bytes():
                replace_file(chunk, content)
    return digests


def _with_digest(body: Body, old: str, new: str) -> Body:
    return body | {"episode_sha256": new} if body.get("episode_sha256") == old else body


def _text_arrays(episode: Path) -> Iterator[tuple[str, StoredArray | None]]:
    """Those that may hold words. None stands for one whose description is damaged."""
    for parent, subfolders, files in os.walk(episode):
        key = Path(parent).relative_to(episode).as_posix()
        subfolders[:] = [name for name in subfolders if not is_picture(f"{key}/{name}")]
        if not any(name[0].isdigit() for name in files) or Path(key).name in KEPT_FIELDS or key == ".":
            continue
        try:
            if (array := StoredArray(episode, key)).dtype.kind == "U":
                yield key, array
        except DamagedError:
            yield key, None


def _blanked(texts: NDArray[Any], names: Collection[str]) -> NDArray[Any]:
    return np.where(np.isin(texts, ["", *names]), texts, ERASED).astype(texts.dtype)


def _erase_from_labels(file: Path, user: str, own: bool) -> bool:
    if not file.exists():
        return False
    lines = file.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    kept = []
    for line in lines:
        try:
            label = json.loads(line)
            blanked = without_words(label, user) if own else without_operator(label, user)
        except ValueError:  # a torn line: still damage, but without words
            kept.append(ERASED if line.strip() and (own or user in user_key(line)) else line)
        else:
            kept.append(line if blanked == label else json.dumps(blanked))
    if kept != lines:
        replace_file(file, "\n".join(kept).encode())
    return kept != lines


def _remove_replays(episode: Path) -> None:
    """A replay shows the request and the events."""
    for file in replays_of(episode):
        file.unlink(missing_ok=True)
