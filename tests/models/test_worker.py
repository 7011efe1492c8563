import os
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
