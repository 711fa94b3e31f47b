"""Get the observations of one submission out of the sandbox, whatever its code does there."""

import base64
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from course_utils.scoring.files import NeedsReview
from course_utils.teaching.grading.channel import Channel, Fault
from course_utils.teaching.grading.inside.answers import MOST_READINGS
from course_utils.teaching.grading.sandbox import Sandbox, started
from course_utils.teaching.grading.work import Work

STEP_SECONDS = 15.0  # For one statement, or for all the calls of one answer.
SUBMISSION_SECONDS = 600.0
_SAYINGS = {"readings", "syntax_error", "running", "lacking", "observation", "ended", "tidy"}


@dataclass(frozen=True)
class Sighting:
    """What came of one reading of an answer. Without an observation or a fault, none was found."""

    observation: Any = None
    fault: str = ""
    syntax_error: str = ""
    lacking: str = ""  # The error about a module or a file that the sandbox does not have.


class Observer:
    """One submission's sandbox, which is replaced by a fresh one after every fault."""

    def __init__(self, sandbox: Sandbox, work: Work) -> None:
        self._sandbox = sandbox
        self._submission = {
            "notebooks": [{"cells": n.cells, "folder": str(n.path.parent)} for n in work.notebooks],
            "files": {str(f.path): base64.b64encode(f.content).decode() for f in work.other_files},
        }
        self._stack = ExitStack()
        self._channel: Channel | None = None
        self._left_out: dict[int, list[int]] = defaultdict(list)
        self._deadline = time.monotonic() + SUBMISSION_SECONDS

    def close(self) -> None:
        """End the sandbox, and everything in it."""
        self._channel = None
        self._stack.close()

    def sightings(
        self, notebook: int, exercise: str, task: Mapping[str, Any], replaced: Mapping[str, str]
    ) -> Iterator[Sighting]:
        """Each reading of an answer, observed only when it is asked for."""
        request = {"notebook": notebook, "exercise": exercise, "task": task, "replaced": replaced}
        reading = 0
        while reading < MOST_READINGS:
            if time.monotonic() > self._deadline:
                raise NeedsReview(f"Its code ran for over {SUBMISSION_SECONDS:g} seconds in all.")
            heard, fault = self._ask(
                {**request, "reading": reading, "left_out": self._left_out[notebook]}
            )
            running = heard.get("running")
            if fault and isinstance(running, int) and running not in self._left_out[notebook]:
                self._left_out[notebook].append(running)  # The answer may well do without it.
                continue
            errors = (str(heard.get(key) or "") for key in ("syntax_error", "lacking"))
            yield Sighting(heard.get("observation"), fault, *errors)
            reading += 1
            if not isinstance(heard.get("readings"), int) or reading >= heard["readings"]:
                return

    def _ask(self, request: Mapping[str, Any]) -> tuple[dict[str, Any], str]:
        """The latest of each thing that the runner said, and the fault that cut it short."""
        heard: dict[str, Any] = {}
        fault = "ended the Python process"
        try:
            if not self._channel:
                self._channel = Channel(self._stack.enter_context(started(self._sandbox)))
                self._channel.send(self._submission)
            self._channel.send(request)
            while "ended" not in heard:
                deadline = min(time.monotonic(), self._deadline) + STEP_SECONDS
                message = self._channel.receive(deadline)
                heard.update({key: message[key] for key in _SAYINGS & message.keys()})
        except Fault as error:
            fault = str(error)
        if "readings" not in heard:
            raise NeedsReview(f"Its code cannot be read: the attempt {fault}.")
        if {"observation", "ended"} <= heard.keys():
            fault = ""
        if fault or heard.get("tidy") is not True:
            self.close()
        return heard, fault
