import subprocess
import sys

WITHOUT_COMPILED_PACKAGES = """
import sys

sys.modules.update(dict.fromkeys(["cv2", "PIL", "onnxruntime", "lastbone.native"]))
import lastbone.hosts.reader, lastbone.api.profiles, lastbone.api.teaching, lastbone.camera.fuse
"""


def test_a_host_with_a_camera_of_its_own_needs_no_opencv_pillow_or_onnxruntime():
    subprocess.run([sys.executable, "-c", WITHOUT_COMPILED_PACKAGES], check=True)


def test_onnxruntimes_telemetry_is_off_before_anything_of_ours_can_import_it(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    asked = (
        "import os, sys, lastbone; print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", asked], text=True).split() == ["1", "False"]
