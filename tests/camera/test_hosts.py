import subprocess
import sys

WITHOUT_COMPILED_PACKAGES = """
import sys
from unittest.mock import Mock

sys.modules.update(dict.fromkeys(["cv2", "PIL", "onnxruntime"]))
sys.modules.update({"lastbone.camera.imaging": Mock(), "lastbone.camera.photo_files": Mock()})
import lastbone.api.photos, lastbone.api.profiles, lastbone.api.hints
"""


def test_a_host_that_replaces_two_modules_needs_no_opencv_or_pillow():
    subprocess.run([sys.executable, "-c", WITHOUT_COMPILED_PACKAGES], check=True)
