import pytest
from support.planning_kit import Robot


@pytest.fixture
def lunch(tmp_path):
    return Robot(tmp_path)
