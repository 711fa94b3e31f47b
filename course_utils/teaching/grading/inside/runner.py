"""The program in the sandbox. It reads requests and writes replies, one line of JSON each.

The first line holds the submission. Each later one asks for one reading of one exercise, which is
observed in a forked process, so that no answer sees what another has done. The grader keeps the
time and the count: nothing here is trusted.
"""

import base64
import contextlib
import gc
import json
import os
import pkgutil
import sys
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from course_utils.teaching.grading.inside.answers import (
    Notebook,
    Reading,
    read_notebook,
    readings,
    syntax_error,
)
from course_utils.teaching.grading.inside.confine import processes_capped
from course_utils.teaching.grading.inside.kernel import observe_reading

_encode = json.JSONEncoder().encode


def _send(pipe: int, **message: object) -> None:
    data = (_encode(message) + "\n").encode()
    while data:
        data = data[os.write(pipe, data) :]


def _lay_out(files: dict[str, str], folder: str) -> None:
    """Write the files that were handed in, and go to the notebook's own folder."""
    for name, content in files.items():
        with contextlib.suppress(OSError):  # A name too long, or a file and a folder of one name.
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(base64.b64decode(content))
    with contextlib.suppress(OSError):
        Path(folder).mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
    sys.path.append(str(Path.cwd()))


def _observe(notebook: Notebook, reading: Reading, request: dict[str, Any], pipe: int) -> NoReturn:
    me, whoami, leave = os.getpid(), os.getpid, os._exit

    def send(**message: object) -> None:
        if whoami() != me:  # The learner's code has forked, and this is the copy.
            leave(0)
        _send(pipe, **message)

    try:
        observation = observe_reading(
            notebook, reading, request["task"], request["replaced"], lambda at: send(running=at)
        )
        send(observation=observation)
    finally:
        leave(0)


def _connect() -> tuple[int, int]:
    """The pipes to the grader, moved aside so that `print` and `input` cannot reach them."""
    pipes = os.dup(0), os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nothing, standard)
    return pipes


def serve() -> None:
    """Answer requests until the grader hangs up."""
    incoming, replies = _connect()
    requests = os.fdopen(incoming, "rb")
    _send(replies, ready=True)
    submission = json.loads(requests.readline())
    # Only now, so that a learner's imports find the installation's own compiled modules.
    sys.pycache_prefix, sys.dont_write_bytecode = None, True
    notebook_at = cache(lambda index: read_notebook(submission["notebooks"][index]["cells"]))
    for number, line in enumerate(requests):
        request = json.loads(line)
        notebook, exercise = notebook_at(request["notebook"]), request["exercise"]
        found = readings(notebook, exercise, request["left_out"], request["replaced"])
        _send(replies, readings=len(found), syntax_error=syntax_error(notebook, exercise))
        pkgutil.resolve_name(request["task"]["reference"])  # Imported once, not in every fork.
        gc.freeze()
        if not (child := os.fork()):
            os.close(incoming)
            gc.enable()
            folder = submission["notebooks"][request["notebook"]]["folder"]
            _lay_out(
                {f"{number}/{n}": c for n, c in submission["files"].items()}, f"{number}/{folder}"
            )
            _observe(notebook, found[min(request["reading"], len(found) - 1)], request, replies)
        os.waitpid(child, 0)
        _send(replies, ended=True, tidy=_tidy_up(str(number)))


def _tidy_up(folder: str) -> bool:
    """Remove an answer's folder. False if it may have left processes or files elsewhere."""
    try:
        for parent, _, files in os.walk(folder, topdown=False):
            for name in files:
                Path(parent, name).unlink()
            Path(parent).rmdir()
        if os.getpid() != 2:  # Without a sandbox, there is no telling whose the rest are.
            return True
        disks = map(os.statvfs, (".", "/tmp"))
        processes = sum(entry.name.isdigit() for entry in os.scandir("/proc"))
        return processes == 2 and all(disk.f_bfree > disk.f_blocks / 2 for disk in disks)
    except OSError:
        return False


def inspect() -> None:
    """Report whether the sandbox holds, and whether Python finds its modules ready compiled."""
    caches = (getattr(module, "__cached__", None) for module in list(sys.modules.values()))
    compiled = all(Path(path).exists() for path in caches if path)
    _send(1, compiled=compiled, processes_capped=processes_capped())
