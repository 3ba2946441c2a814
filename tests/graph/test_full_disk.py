import subprocess
import sys
from pathlib import Path

import pytest

UNSHARE = ["unshare", "--map-root-user", "--mount"]


@pytest.mark.slow
def test_on_small_disks(tmp_path):
    if subprocess.run([*UNSHARE, "mount", "-t", "tmpfs", "tmpfs", tmp_path], capture_output=True).returncode:
        pytest.skip("This account may not mount a tmpfs in a namespace of its own.")
    tests = Path(__file__).with_name("on_small_disks.py")
    command = [*UNSHARE, sys.executable, "-m", "pytest", "-q", tests, "--basetemp", tmp_path / "inner"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
