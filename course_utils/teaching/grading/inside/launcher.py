"""A Python with NumPy loaded, which forks a runner into each new sandbox.

Starting Python afresh would take longer than all the rest of grading a submission. The launcher
itself reads nothing from any connection and has none of the instructor's environment, so every
fork starts clean.
"""

import gc
import importlib
import json
import os
import select
import signal
import socket
import sys
from pathlib import Path
from typing import Any, NoReturn

from course_utils.engine.observe import observe
from course_utils.lessons.linear import specs
from course_utils.teaching.grading.inside import confine, runner
from course_utils.teaching.grading.inside.answers import read_notebook, readings


def _become_runner(orders: dict[str, Any]) -> int:
    """Returns in the runner only, with the id of the process that waits for it."""
    os.setsid()
    keeper = os.getpid()
    if orders["sandbox"]:
        confine.enter(orders["sandbox"], orders["user"])
        if child := os.fork():
            os.closerange(0, 64)
            os.waitpid(child, 0)
            os._exit(0)
        os.setsid()  # A signal to its process group must not reach anything outside.
        confine.require_process_cap()
    confine.lower_limits()
    os.chdir(orders["scratch"])
    os.environ["HOME"] = orders["home"]
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    for module in (runner, json, sys.modules["numpy"]):
        Path(str(module.__file__)).open("rb").close()  # Or else a learner's imports would fail.
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):  # So that `print` goes nowhere, and `input` does not wait.
        os.dup2(nothing, standard)
    return keeper


def _launch(connection: int) -> NoReturn:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        requests = os.fdopen(connection, "rb")
        orders = json.loads(requests.readline())
        try:
            runner.send(connection, ready=_become_runner(orders))
        except (OSError, ValueError) as error:
            runner.send(connection, refused=str(error))
        else:
            runner.serve(requests, connection, sandboxed=bool(orders["sandbox"]))
    finally:
        os._exit(0)


def main(listening: int) -> None:
    """Launch a runner for every connection, until the grader closes our standard input."""
    # Once here, so that no fork pays for the imports and caches of a first call.
    observe(specs.COST.reference, specs.COST.task(0))
    readings(read_notebook(['def f(): return 0\ncheck("f", f)']), "f", (), ())
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    gc.freeze()  # A collection in a fork would copy every page that it looks at.
    with socket.socket(fileno=listening) as listener:
        while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
            connection = listener.accept()[0].detach()
            if not os.fork():
                listener.close()
                _launch(connection)
            os.close(connection)
    os._exit(0)
