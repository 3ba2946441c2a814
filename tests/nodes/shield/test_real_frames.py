import os
from pathlib import Path

import pytest

from carryon.bench import sweeps
from carryon.config.settings import Settings
from carryon.evaluation.suite import Options


@pytest.mark.skipif(
    not os.environ.get("CARRYON_TEST_DATA"), reason="CARRYON_TEST_DATA does not name the real frames"
)
def test_sweeps_through_real_objects_are_blocked_and_those_clear_of_them_pass():
    rows = sweeps.run(Options(Settings(), episodes=40, data=Path(os.environ["CARRYON_TEST_DATA"])))
    right = {row["condition"]: row["right"] for row in rows}
    assert right["opaque_across"] == right["opaque_down"] == 1
    assert min(right["glass_across"], right["glass_down"], right["glass_down_fingers_alone"]) >= 0.9
    assert min(right["opaque_6_cm_clear"], right["glass_6_cm_clear"]) >= 0.95
