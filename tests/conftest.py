import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ["DORA_ZENOH_MULTICAST"] = "off"


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads or writes the developer's own state."""
    for name in [name for name in os.environ if name.startswith("CARRYON_") and name != "CARRYON_TEST_DATA"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CARRYON_HOME", str(tmp_path / "home"))
