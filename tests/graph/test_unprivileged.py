"""Most users may lock only 8 MB of memory, which root never notices."""

import json
import subprocess

import httpx
import pytest
from support.driving import BIN, answer, until

pytestmark = pytest.mark.slow


ORDINARY = ["unshare", "--map-root-user", "prlimit", f"--memlock={8 << 20}"]


@pytest.mark.skipif(subprocess.run([*ORDINARY, "true"]).returncode != 0, reason="needs user namespaces")
def test_the_graph_and_its_pictures_work_within_the_usual_limit(tmp_path):
    with subprocess.Popen(
        [*ORDINARY, BIN / "carryon", "up", "--clock", "lockstep"], stderr=subprocess.PIPE
    ) as up:
        try:
            until(lambda: b"is running" in up.stderr.readline() or up.poll() is not None)
            address = json.loads((tmp_path / "home" / "console.json").read_bytes())
            assert answer("ask", "--instruction", "put the carrot in the bowl")["state"] == "succeeded"
            headers = {"Authorization": f"Bearer {address['token']}"}
            assert httpx.get(f"{address['url']}/view", headers=headers, trust_env=False).status_code == 200
            assert answer("task", "status")["state"] == "succeeded"
        finally:
            up.terminate()
