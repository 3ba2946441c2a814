from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carryon.episodes.audit import audit
from carryon.episodes.reader import Episode
from carryon.episodes.writer import EpisodeWriter
from carryon.errors import CarryOnError

SAMPLE = Path(__file__).parents[2] / "datasets/sample.zarr"


def test_the_stored_sample_opens_whole(tmp_path):
    episode = Episode(SAMPLE)
    assert episode.status.request.text == "I like carrots"
    assert episode["wrist/rgb"].shape == (episode.steps, 64, 64, 3)
    assert 0.5 < np.median(episode.depth("external", -1)) < 2.5
    assert audit(SAMPLE, tmp_path).problems == []


@settings(max_examples=20)
@given(steps=st.integers(1, 230), every=st.integers(1, 60), finished=st.booleans())
def test_the_zarr_library_reads_back_what_was_committed(tmp_path_factory, steps, every, finished):
    random = np.random.default_rng(steps)
    arrays = {
        "name": np.array([f"café {step}" for step in range(steps)], "<U80"),
        "camera/image": random.integers(0, 60000, (steps, 48, 64), np.uint16),
        "state/pose": random.normal(size=(steps, 4, 4)),
        "state/flag": random.random(steps) < 0.02,
        "state/nothing": np.empty((steps, 0, 7)),
    }
    writer = EpisodeWriter(tmp_path_factory.mktemp("episodes") / "one.zarr", {})
    for step in range(steps):
        writer.append({key: values[step, ...] for key, values in arrays.items()})
        if writer.steps % every == 0 or (finished and writer.steps == steps):
            writer.commit({})
    episode = Episode(writer.path)
    assert episode.steps == (steps if finished else steps - steps % every)
    for key in arrays if episode.steps else ():
        assert np.array_equal(episode[key], arrays[key][: episode.steps])


def test_a_folder_that_is_no_episode_is_named(tmp_path):
    with pytest.raises(CarryOnError, match="not an episode"):
        Episode(tmp_path)
