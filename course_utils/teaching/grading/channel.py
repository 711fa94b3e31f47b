"""The grader's end of the connection to a runner: it keeps the time, and believes nothing."""

import json
import os
import select
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import psutil

from course_utils.teaching.grading.inside.confine import MEMORY_BYTES
from course_utils.teaching.grading.sandbox import START_SECONDS, Runner

OUTPUT_BYTES = 8 * 2**20  # For one request.
_WATCH_SECONDS = 0.2


class Fault(Exception):
    """The runner is of no further use. The message ends a sentence that starts with "It"."""


class Channel:
    """Lines of JSON to and from one runner."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        os.set_blocking(runner.connection, False)
        self._unread = bytearray()
        self._received = 0
        self._watched = time.monotonic()

    def send(self, message: Mapping[str, Any]) -> None:
        """Write one line."""
        data = memoryview((json.dumps(message) + "\n").encode())
        self._received = 0
        deadline = time.monotonic() + START_SECONDS
        while data:
            self._wait(select.POLLOUT, deadline)
            try:
                data = data[os.write(self._runner.connection, data) :]
            except ConnectionError:
                raise Fault("ended the Python process") from None

    def receive(self, deadline: float) -> dict[str, Any]:
        """The next line, by a time on the monotonic clock."""
        while (end := self._unread.find(b"\n")) < 0:
            self._wait(select.POLLIN, deadline)
            data = b""
            with suppress(ConnectionError):
                data = os.read(self._runner.connection, 2**16)
            if not data:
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

    def _wait(self, event: int, deadline: float) -> None:
        poll = select.poll()
        poll.register(self._runner.connection, event)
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
        for ancestor in self._runner.ancestors:
            with suppress(psutil.Error):
                for process in psutil.Process(ancestor).children(recursive=True):
                    with suppress(psutil.Error):
                        used += process.memory_info().rss
        self._watched = time.monotonic()
        if used > 1.25 * MEMORY_BYTES:
            raise Fault("used too much memory")
