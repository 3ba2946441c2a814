import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from carryon.messages.pictures import METADATA, FrameAssembler, encode_frames
from carryon.messages.rig import Frame, Frames


def frames_of(names, step=0, height=6, width=8):
    random = np.random.default_rng(step)
    cameras = {
        name: Frame(
            rgb=random.integers(0, 255, (height, width, 3), np.uint8)[::-1],
            depth=random.random((width, height), np.float32).T,
            intrinsics=np.array([[100.0, 0, 4], [0, 101, 3], [0, 0, 1]]),
            T_base_camera=random.random((4, 4)),
            captured=0.25,
        )
        for name in names
    }
    return Frames(step=step, cameras=cameras)


def assemble(outputs):
    assembler = FrameAssembler({name for name, _, _ in outputs})
    return [frames for output in outputs if (frames := assembler.add(*output))]


@given(st.permutations(range(6)), st.integers(1, 5), st.integers(1, 5))
def test_pictures_come_back_equal_and_in_the_rigs_order_however_they_arrive(order, height, width):
    sent = frames_of(["wrist", "left_shoulder", "above"], 7, height, width)
    outputs = list(encode_frames(sent))
    (received,) = assemble([outputs[i] for i in order])
    assert received.step == 7 and list(received.cameras) == list(sent.cameras)
    for name, frame in sent.cameras.items():
        for field, value in vars(frame).items():
            assert np.array_equal(getattr(received.cameras[name], field), value)


def test_a_reader_does_not_copy_a_pictures_buffer():
    outputs = list(encode_frames(frames_of(["external"])))
    (received,) = assemble(outputs)
    for (_, array, _), pixels in zip(outputs, (received.external.depth, received.external.rgb), strict=True):
        assert pixels.ctypes.data == array.buffers()[1].address and not pixels.flags.writeable


def test_the_documented_metadata_is_what_is_sent():
    _, _, metadata = next(encode_frames(frames_of(["external"])))
    assert metadata.keys() == {*METADATA, "height", "step", "time"}


def test_pictures_of_two_steps_are_never_mixed():
    first, second = (list(encode_frames(frames_of(["external", "wrist"], step))) for step in (1, 2))
    assert [frames.step for frames in assemble([*first[:3], *second, first[3]])] == [2]


def test_depth_in_counts_is_refused():
    name, _, metadata = next(encode_frames(frames_of(["external"])))
    with pytest.raises(ValueError, match="external_depth must be 32FC1, but is mono16"):
        assemble([(name, pa.array(np.zeros(48, np.uint16)), metadata | {"encoding": "mono16"})])
