import runpy
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from carryon.messages import codec
from carryon.messages.control import Proposal, Release
from carryon.messages.perception import Masks
from carryon.messages.planning import Request, Subtask
from carryon.messages.tasks import Status

SUBTASKS = st.lists(st.builds(Subtask, after=st.lists(st.text(), max_size=3).map(tuple)), max_size=3).map(
    tuple
)


@given(st.builds(Status, request=st.builds(Request), subtasks=SUBTASKS))
def test_nested_messages_come_back_equal(status):
    assert codec.decode(Status, codec.encode(status)) == status


def test_a_message_is_a_struct_that_plain_arrow_reads():
    (row,) = codec.encode(Release(step=3, joints=np.arange(12.0).reshape(2, 6), action="pass")).to_pylist()
    assert (row["step"], row["action"]) == (3, "pass")
    assert row["joints"] == {"data": list(range(12)), "shape": [2, 6]}


@given(st.integers(0, 5), st.integers(0, 7))
def test_arrays_of_any_size_and_layout_come_back_equal(steps, joints):
    random = np.random.default_rng(0)
    sent = Proposal(poses=random.random((steps, 4, 4))[::-1], joints=random.random((joints, steps)).T)
    received = codec.decode(Proposal, codec.encode(sent))
    assert np.array_equal(received.poses, sent.poses) and np.array_equal(received.joints, sent.joints)


def test_a_wrong_shape_or_type_is_refused():
    with pytest.raises(ValueError, match=r"shape \('steps', 4, 4\)"):
        codec.encode(Proposal(poses=np.zeros((7, 3, 4))))
    with pytest.raises(ValueError, match="Expected a Release"):
        codec.decode(Release, codec.encode(Proposal()))


def test_the_generated_pages_are_current():
    pages = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "reference.py"))["PAGES"]
    for path, page in pages.items():
        assert path.read_text(encoding="utf-8") == page() + "\n", "Run python scripts/reference.py"


def test_a_large_array_is_read_in_place_and_no_array_can_be_changed():
    masks = codec.encode(Masks(names=("cup",), views=(np.eye(64, dtype=np.uint8),)))
    (labels,) = codec.decode(Masks, masks).views
    assert np.shares_memory(labels, masks.field("views").values.field("data").values.to_numpy())
    assert not labels.flags.writeable
    assert not codec.decode(Proposal, codec.encode(Proposal(gripper=np.ones(3)))).gripper.flags.writeable
