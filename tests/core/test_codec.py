import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from carryon.messages import codec
from carryon.messages.control import Proposal, Release
from carryon.messages.planning import Request, Subtask
from carryon.messages.rig import Frame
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
    assert decoded.rgb.ctypes.data in [buffer.address for buffer in array.buffers() if buffer]


def test_a_wrong_shape_or_type_is_refused():
    with pytest.raises(ValueError, match=r"shape \(-1, 7\)"):
        codec.encode(Release(joints=np.zeros((7, 6))))
    with pytest.raises(ValueError, match="Expected a Release"):
        codec.decode(Release, codec.encode(Proposal()))
