"""The grader's end of the pipes to a runner: it keeps the time, and believes nothing."""

import json
import os
import select
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import psutil

from course_utils.teaching.grading.inside.confine import MEMORY_BYTES
from course_utils.teaching.grading.sandbox import Sandbox, started

OUTPUT_BYTES = 8 * 2**20  # For one request.
_START_SECONDS = 60
_WATCH_SECONDS = 0.2


class Fault(Exception):
    """The runner is of no further use. The message ends a sentence that starts with "It"."""


class Channel:
    """Lines of JSON to and from one runner."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self._process = process.pid
        self._requests, self._replies = process.stdin.fileno(), process.stdout.fileno()
        os.set_blocking(self._requests, False)
        self._unread = bytearray()
        self._received = 0
        self._watched = time.monotonic()

    def send(self, message: Mapping[str, Any]) -> None:
        """Write one line."""
        data = memoryview((json.dumps(message) + "\n").encode())
        self._received = 0
        deadline = time.monotonic() + _START_SECONDS
        while data:
            self._wait(self._requests, select.POLLOUT, deadline)
            try:
                data = data[os.write(self._requests, data) :]
            except BrokenPipeError:
                raise Fault("ended the Python process") from None

    def receive(self, deadline: float) -> dict[str, Any]:
        """The next line, by a time on the monotonic clock."""
        while (end := self._unread.find(b"\n")) < 0:
            self._wait(self._replies, select.POLLIN, deadline)
            if not (data := os.read(self._replies, 2**16)):
                raise Fault("ended the Python process")
            self._received += len(data)
            if self._received > OUTPUT_BYTES:
                raise Fault("produced too much output")
            self._unread += data
        line = self._unread[:end]
        del self._unread[: end + 1]
        with suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(line), dict):
                return message
        raise Fault("interfered with the grader")

    def _wait(self, pipe: int, event: int, deadline: float) -> None:
        poll = select.poll()
        poll.register(pipe, event)
        while time.monotonic() < deadline:
            self._watch_memory()
            if poll.poll(_WATCH_SECONDS * 1000):
                return
        raise Fault("did not finish in time")

    def _watch_memory(self) -> None:
        """The kernel caps each process. This caps them together."""
        if time.monotonic() < self._watched + _WATCH_SECONDS:
            return
        used = 0
        with suppress(psutil.Error):
            for process in psutil.Process(self._process).children(recursive=True):
                with suppress(psutil.Error):
                    used += process.memory_info().rss
        self._watched = time.monotonic()
        if used > 1.25 * MEMORY_BYTES:
            raise Fault("used too much memory")


@contextmanager
def open_channel(sandbox: Sandbox, submission: Mapping[str, Any]) -> Iterator[Channel]:
    """A fresh runner that has been given the submission."""
    with started(sandbox) as process:
        channel = Channel(process)
        try:
            channel.receive(time.monotonic() + _START_SECONDS)
        except Fault as fault:
            # No submitted code has run yet, so this must not cost the student anything.
            raise ValueError(f"The sandbox worked before, but now it {fault}.") from fault
        channel.send(submission)
        yield channel
