import subprocess
import sys


def test_a_model_runs_without_onnxruntimes_telemetry(tmp_path):
    """Its uploader would begin with a device id and a queue in the home. On a CI server it keeps quiet."""
    code = "from carryon.clients.vision.network import VisionNetwork; VisionNetwork()"
    subprocess.run([sys.executable, "-c", code], env={"HOME": str(tmp_path)}, check=True)
    assert not list(tmp_path.iterdir())
