"""Installs Last Bone if need be, and starts it. Arguments go to `lastbone`."""

import contextlib
import subprocess
import sys

from environment import prepared

with contextlib.suppress(KeyboardInterrupt):
    sys.exit(subprocess.call([prepared(".venv") / "lastbone", *sys.argv[1:]]))
