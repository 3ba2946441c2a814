"""Whatever is damaged, nothing that uses an episode accepts it."""

import json
import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import made_up_episodes as made

from carryon.episodes.reader import DamagedError, Episode
from carryon.episodes.replay.cached import cached_replay
from carryon.errors import CarryOnError
from carryon.messages.recovery import Attempt
from carryon.skills.reflection.cases import read_cases


def zero(chunk):
    chunk.write_bytes(bytes(chunk.stat().st_size))


def drop_digests(path):
    attributes = json.loads((path / ".zattrs").read_text())
    (path / ".zattrs").write_text(json.dumps(attributes | {"sha256": {}}))


DAMAGE = {
    "zeroed actions": lambda path: zero(path / "released/joints/0.0.0"),
    "zeroed, and not used": lambda path: zero(path / "state/wrench/0.0"),
    "a wrong picture": lambda path: shutil.copy(path / "wrist/rgb/3.0.0.0", path / "wrist/rgb/4.0.0.0"),
    "a lost group": lambda path: shutil.rmtree(path / "verdict"),
    "no digests": drop_digests,
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("use", ["export --format=replay-buffer -o out", "replay -o out.mp4"])
def test_export_and_replay_refuse(command, tmp_path, monkeypatch, damage, use):
    monkeypatch.chdir(tmp_path)
    DAMAGE[damage](path := made.episode(tmp_path))
    with pytest.raises(CarryOnError, match="damaged"):
        command(*use.split(), path)
    assert list(tmp_path.iterdir()) == [path]


def test_an_export_of_many_leaves_the_damaged_out_and_counts_them(command, tmp_path):
    made.episode(tmp_path, task_id="good")
    zero(made.episode(tmp_path, task_id="bad") / "released/joints/0.0.0")
    result = command("export", tmp_path, "--format=replay-buffer", "-o", tmp_path / "out")
    assert (result["episodes"], result["left_out"], result["left_out_damaged"]) == (1, 1, 1)


def test_reflection_passes_over_a_damaged_episode(tmp_path):
    for name in ("good", "bad"):
        made.episode(tmp_path, "prr", name, recoveries=1, attempts=(Attempt(target="carrot"),))
    zero(tmp_path / "bad.zarr/state/joints/0.0")
    warnings = []
    assert [case.id for case in read_cases([tmp_path], warnings.append)] == ["good"]
    assert "bad.zarr is damaged" in warnings[0]


def test_the_consoles_replay_is_drawn_once_and_refused_when_damaged(tmp_path):
    path = made.episode(tmp_path, "ppp", first=40)
    replay = cached_replay(path)
    drawn = replay.video.stat()
    assert replay.start_time == pytest.approx(2.0) and drawn.st_mode & 0o077 == 0
    assert cached_replay(path).video.stat().st_ino == drawn.st_ino
    zero(path / "state/joints/0.0")
    with pytest.raises(CarryOnError, match="damaged"):
        cached_replay(path)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    episode = Episode(made.episode(tmp_path_factory.mktemp("whole"), "ppsr"))
    return episode, {key: episode[key] for key in episode.digests}


@settings(max_examples=200)
@given(data=st.data())
def test_a_flipped_bit_is_refused_or_changes_nothing(whole, data):
    episode, arrays = whole
    key = data.draw(st.sampled_from([key for key, values in arrays.items() if values.size]))
    chunk = data.draw(st.sampled_from(sorted((episode.path / key).glob("[0-9]*"))))
    content = bytearray(original := chunk.read_bytes())
    content[data.draw(st.integers(0, min(len(content), 300) - 1))] ^= 1 << data.draw(st.integers(0, 7))
    chunk.write_bytes(content)
    try:
        assert np.asarray(Episode(episode.path)[key]).tobytes() == arrays[key].tobytes()
    except DamagedError as error:
        assert key in str(error)
    finally:
        chunk.write_bytes(original)
