import os
import socket
import subprocess
import sys
from pathlib import Path

from browsing import see, tap
from running import wait_for

APP = Path(__file__).parents[3] / "app.py"


def test_streamlit_run_gives_the_whole_app_from_any_folder(tmp_path, visit):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = tmp_path / "log"
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        APP,
        f"--server.port={port}",
        "--server.headless=true",
    ]
    environment = {**os.environ, "LASTBONE_DATA": str(tmp_path), "PYTHONUNBUFFERED": "1"}
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=output, stderr=output)
    try:
        wait_for(lambda: server.poll() is not None or "URL:" in log.read_text())
        assert "External URL" not in log.read_text()
        page = visit(f"http://127.0.0.1:{port}", laptop=True)
        tap(page, "A hand of numerals")
        see(page, "Retake")
    finally:
        server.kill()
        server.wait()
    assert (tmp_path / "nights.sqlite3").exists()
