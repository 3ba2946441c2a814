import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from carryon.messages import codec
from carryon.messages.control import Proposal, Release
from carryon.messages.planning import Request, Subtask
from carryon.messages.rig import Frame, Frames
from carryon.messages.tasks import Status

SUBTASKS = st.lists(st.builds(Subtask, after=st.lists(st.text(), max_size=3).map(tuple)), max_size=3).map(
    tuple
)


@given(st.builds(Status, request=st.builds(Request), subtasks=SUBTASKS))
def test_nested_messages_come_back_equal(status):
    assert codec.decode(Status, codec.encode(status)) == status


def test_images_are_views_of_the_arrow_buffer():
    rgb = np.random.default_rng(0).integers(0, 255, (48, 64, 3), np.uint8)
    frame = Frame(rgb=rgb, depth=np.ones((48, 64), np.float32), intrinsics=np.eye(3), T_base_camera=np.eye(4))
    array = codec.encode(frame)
    decoded = codec.decode(Frame, array)
    assert np.array_equal(decoded.rgb, rgb)
    assert np.shares_memory(decoded.rgb, array.to_numpy()) and not decoded.rgb.flags.writeable


@given(st.text(max_size=9), st.integers(1, 5), st.integers(0, 5))
def test_arrays_of_any_size_and_layout_come_back_equal_and_aligned(fault, height, width):
    random = np.random.default_rng(0)
    frame = Frame(
        rgb=random.integers(0, 255, (height, width, 3), np.uint8)[::-1],
        depth=random.random((width, height), np.float32).T,
        intrinsics=np.eye(3),
        T_base_camera=np.eye(4),
    )
    decoded = codec.decode(Frames, codec.encode(Frames(external=frame, wrist=frame, fault=fault)))
    for name in ("rgb", "depth", "intrinsics", "T_base_camera"):
        array = getattr(decoded.wrist, name)
        assert np.array_equal(array, getattr(frame, name)) and array.flags.aligned


def test_a_wrong_shape_or_type_is_refused():
    with pytest.raises(ValueError, match=r"shape \(-1, 7\)"):
        codec.encode(Release(joints=np.zeros((7, 6))))
    with pytest.raises(ValueError, match="Expected a Release"):
        codec.decode(Release, codec.encode(Proposal()))
