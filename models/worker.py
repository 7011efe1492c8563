"""Runs one object in a spawned child process, which may crash or be killed at any time."""

import multiprocessing
import os
import pkgutil
import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from models.errors import Cancelled, ModelError, WorkerStopped

_POLL_SECONDS, _GRACE_SECONDS = 0.1, 0.8
_PART, _DONE, _FAILED, _STOP, _LOAD = "part", "done", "failed", "stop", "load"
_parent: Connection | None = None


class Worker:
    """Calls methods of `factory(*arguments)` in a child that starts, and restarts, on demand.

    The factory is named as "module:attribute", so that the parent never imports it.
    """

    # Whether the object ends a call soon after `is_asked_to_stop`.
    heeds_requests = False

    def __init__(self, title: str, factory: str, *arguments: object) -> None:
        self._title = title
        self._recipe = (factory, arguments)
        self._child: tuple[BaseProcess, Connection] | None = None
        self._one_call = threading.Lock()
        self.stops = 0
        self._retired = False
        # Set in each new child, before it imports the factory.
        self.environment: dict[str, str] = {}
        # Called while an answer is awaited. It may raise, and so end the call.
        self.while_waiting: Callable[[], object] = tuple

    def call(
        self,
        method: str,
        *arguments: object,
        timeout: float = 600,
        since: int | None = None,
        listener: Callable[[Any], object] | None = None,
    ) -> Any:
        """Calls a method of the object in the child, and returns its answer.

        A series of calls passes `stops` as `since`, so that a close between two ends it too. The
        listener is given the latest that the method has yielded, or None, at each and while it
        waits. It may raise, and so end the call.
        """
        stops = self.stops if since is None else since
        with self._one_call:
            if self.stops != stops or self._retired:
                raise Cancelled
            try:
                connection = self._connect()
                connection.send((method, arguments))
                kind, answer = self._await_answer(connection, stops, timeout, listener or bool)
            except (EOFError, OSError):
                self._end_child()
                raise WorkerStopped(
                    f"The {self._title} stopped unexpectedly; your records are not affected."
                ) from None
            except BaseException as error:
                if not (isinstance(error, Cancelled) and self._stops_when_asked()):
                    self._end_child()
                raise
        if kind == _FAILED:
            raise answer
        return answer

    def start(self) -> None:
        """Has the child make its object ahead of the first call, unless a call is under way."""
        if self._one_call.acquire(blocking=False):
            try:
                if not (self._retired or self._child):
                    self._connect().send(_LOAD)
            finally:
                self._one_call.release()

    def interrupt(self) -> None:
        """Makes a call in progress raise Cancelled. It works from any thread, and does not wait."""
        self.stops += 1

    def close(self) -> None:
        self.interrupt()
        with self._one_call:
            self._end_child()

    def restart_with(self, *arguments: object) -> None:
        with self._one_call:
            self._end_child()
            self._recipe = (self._recipe[0], arguments)

    def retire(self) -> None:
        """Close for good, so that a job still under way cannot start the child again."""
        self._retired = True
        self.close()

    def _await_answer(
        self, connection: Connection, stops: int, timeout: float, listener: Callable[[Any], object]
    ) -> tuple[str, Any]:
        deadline, latest = time.monotonic() + timeout, None
        while True:
            if connection.poll(_POLL_SECONDS):
                kind, latest = connection.recv()
                if kind != _PART:
                    return kind, latest
                deadline = time.monotonic() + timeout
            if self.stops != stops:
                raise Cancelled
            self.while_waiting()
            listener(latest)
            if time.monotonic() > deadline:
                raise WorkerStopped(f"The {self._title} did not answer in time and was stopped.")

    def _stops_when_asked(self) -> bool:
        """Asks the child to give up its call. One that does is spared loading its model again."""
        if self._child is None or self._retired or not self.heeds_requests:
            return False
        connection, deadline = self._child[1], time.monotonic() + _GRACE_SECONDS
        with suppress(EOFError, OSError):
            connection.send(_STOP)
            while connection.poll(max(deadline - time.monotonic(), 0)):
                if connection.recv()[0] != _PART:
                    return True
        return False

    def _connect(self) -> Connection:
        if self._child is None or not self._child[0].is_alive():
            self._end_child()
            spawn = multiprocessing.get_context("spawn")
            ours, theirs = spawn.Pipe()
            arguments = (theirs, self._title, self.environment, *self._recipe)
            process = spawn.Process(target=_serve, args=arguments, daemon=True)
            process.start()
            theirs.close()
            self._child = (process, ours)
        return self._child[1]

    def _end_child(self) -> None:
        if self._child is not None:
            process, connection = self._child
            self._child = None
            process.kill()
            process.join()
            connection.close()


def _serve(
    connection: Connection,
    title: str,
    environment: dict[str, str],
    factory: str,
    arguments: tuple[object, ...],
) -> None:
    os.environ.update(environment)
    _keep_text_private()
    global _parent
    _parent, service = connection, None
    while True:
        try:
            if (request := connection.recv()) == _STOP:
                continue  # It came for a call that has ended.
        except EOFError:
            return
        if request == _LOAD:
            # If this fails, the first call tries again, and reports why.
            with suppress(Exception):
                service = service or pkgutil.resolve_name(factory)(*arguments)
            continue
        method, call_arguments = request
        try:
            service = service or pkgutil.resolve_name(factory)(*arguments)
            answer = getattr(service, method)(*call_arguments)
            connection.send(
                (_DONE, _streamed(answer, connection) if isinstance(answer, Generator) else answer)
            )
        except ModelError as error:
            connection.send((_FAILED, error))
        except Exception as error:
            # A library's message may quote its input, so only the kind of error leaves the child.
            connection.send((_FAILED, ModelError(f"The {title} failed ({type(error).__name__}).")))


def is_asked_to_stop() -> bool:
    """In a child, whether its parent wants the call under way to end."""
    return _parent is not None and _parent.poll()


def _streamed(parts: Generator[Any, None, Any], connection: Connection) -> Any:
    with closing(parts):
        while not is_asked_to_stop():
            try:
                connection.send((_PART, next(parts)))
            except StopIteration as end:
                return end.value
    raise Cancelled


def _keep_text_private() -> None:
    """Turns off this process's use of the model hub, its libraries' logging and its core dumps."""
    os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    # A Windows console's streams raise once their descriptors have moved, and a window has none.
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
