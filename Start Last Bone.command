#!/bin/sh
# On a Mac, double-click this to install and start Last Bone.
cd "$(dirname "$0")" || exit
if ! command -v python3 >/dev/null; then
    echo "Last Bone needs Python. Install Python 3.13 from python.org, and start Last Bone again."
    exit 1
fi
exec python3 scripts/start.py "$@"
