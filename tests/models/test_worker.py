import os
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from models.errors import Cancelled, ModelError, WorkerStopped
from models.worker import Worker


@pytest.fixture
def worker():
    """Its service is the `os` module."""
    with closing(Worker("test model", "importlib:import_module", "os")) as worker:
        yield worker


def test_a_crash_is_a_plain_error_and_the_next_call_restarts(worker):
    first = worker.call("getpid")
    with pytest.raises(WorkerStopped, match="records are not affected"):
        worker.call("abort")
    assert worker.call("getpid") not in (first, os.getpid())


def test_a_librarys_message_never_leaves_the_child(worker):
    with pytest.raises(ModelError, match=r"^The test model failed \(FileNotFoundError\).$"):
        worker.call("stat", "what the client said")


def test_a_call_can_be_cancelled_or_time_out():
    sleeper = Worker("test model", "importlib:import_module", "time")
    threading.Timer(0.3, sleeper.close).start()
    with pytest.raises(Cancelled):
        sleeper.call("sleep", 600)
    with pytest.raises(WorkerStopped, match="in time"):
        sleeper.call("sleep", 600, timeout=0.2)


def test_a_progress_report_can_cancel_a_call():
    def cancel():
        raise Cancelled

    sleeper = Worker("test model", "importlib:import_module", "time")
    sleeper.while_waiting = cancel
    with pytest.raises(Cancelled):
        sleeper.call("sleep", 600)


def test_a_retired_worker_does_not_start_again(worker):
    worker.retire()
    with pytest.raises(Cancelled):
        worker.call("getpid")


# A spawned child runs the top of its parent's script, so that is where its streams are set.
_LOADS_WITH_A_PROGRESS_BAR = """
import io, os, sys
from tqdm import tqdm
from models.worker import Worker

class WindowsConsole(io.TextIOBase):
    def write(self, text):
        raise OSError("The handle is invalid")

class Loader:
    def load(self):
        print("what the client said \\udc80")
        os.write(2, b"what the client said")
        return sum(tqdm(range(4)))

if __name__ == "__main__":
    print(Worker("test model", "__main__:Loader").call("load"))
else:
    sys.stdout = sys.stderr = {streams}
"""


@pytest.mark.parametrize("streams", ["WindowsConsole()", "None", "sys.stderr"])
def test_a_child_prints_to_nowhere_whatever_its_streams_were(tmp_path, streams):
    script = tmp_path / "script.py"
    script.write_text(_LOADS_WITH_A_PROGRESS_BAR.format(streams=streams))
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.stdout == "6\n"
    assert "client" not in done.stderr
