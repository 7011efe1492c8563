"""A marker goes through every feature with the real models, and turns up in no file or socket."""

import os
import subprocess
import sys

from tests.support.decrypted import decrypted

MARKER = "Xyzzyq"
# Loaded by every Python process of the journey, the model processes included.
SPY = """
import os, sys
def spy(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto", "socket.gethostbyname"):
        open(os.environ["SPY_LOG"], "a").write(event + "\\n")
open(os.environ["SPY_LOG"], "a").write("watching\\n")
sys.addaudithook(spy)
"""


def test_no_text_leaks_and_no_network_is_used(real_home, location, tmp_path):
    for folder in ("spy", "user", "temp", "exports"):
        (tmp_path / folder).mkdir()
    (tmp_path / "spy" / "sitecustomize.py").write_text(SPY)
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("XDG", "HF"))
    }
    environment |= {
        "HOME": str(tmp_path / "user"),
        "TMPDIR": str(tmp_path / "temp"),
        "PYTHONPATH": str(tmp_path / "spy"),
        "SPY_LOG": str(tmp_path / "network.log"),
    }
    command = [sys.executable, "-m", "tests.support.marked_journey", MARKER, tmp_path / "exports"]
    finished = subprocess.run(command, env=environment, capture_output=True)
    assert finished.returncode == 0, finished.stderr.decode()[-2000:]

    events = (tmp_path / "network.log").read_text().split()
    assert {*events} == {"watching"} and len(events) >= 6
    written = [
        f
        for f in tmp_path.rglob("*")
        if f.is_file() and not f.is_symlink() and f.parent.name != "exports"
    ]
    assert location.latest_backup() in written
    for data in (
        finished.stdout,
        finished.stderr,
        decrypted(location),
        *(f.read_bytes() + os.fsencode(f) for f in written),
    ):
        assert MARKER.lower().encode() not in data.lower().replace(b"\0", b"")
