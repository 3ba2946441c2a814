import pytest
from support.shield_loop import Loop


@pytest.fixture
def rig():
    """Makes loops, and closes their cameras."""
    loops = []

    def make(*obstacles, **options):
        loops.append(Loop(*obstacles, **options))
        return loops[-1]

    yield make
    for loop in loops:
        loop.cameras.close()
