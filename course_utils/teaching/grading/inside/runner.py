"""The program in the sandbox. It reads requests and writes replies, one line of JSON each.

The first line holds the submission. Each later one asks for one reading of one exercise, which is
observed in a forked process, so that no answer sees what another has done. The grader keeps the
time and the count: nothing here is trusted.
"""

import base64
import contextlib
import json
import os
import shutil
import sys
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

from course_utils.teaching.grading.inside.answers import (
    Notebook,
    Reading,
    read_notebook,
    readings,
    syntax_error,
)
from course_utils.teaching.grading.inside.kernel import observe_reading

_encode = json.JSONEncoder().encode


def send(pipe: int, **message: object) -> None:
    """Write one line."""
    data = (_encode(message) + "\n").encode()
    while data:
        data = data[os.write(pipe, data) :]


def _lay_out(root: Path, files: dict[str, str], notebooks_folder: str) -> None:
    """Write the files that were handed in, and go to the notebook's own folder."""
    for name, content in files.items():
        with contextlib.suppress(OSError):  # A name too long, or a file and a folder of one name.
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(base64.b64decode(content))
    with contextlib.suppress(OSError):
        (root / notebooks_folder).mkdir(parents=True, exist_ok=True)
        os.chdir(root / notebooks_folder)
    sys.path.append(str(Path.cwd()))


def _observe(notebook: Notebook, reading: Reading, request: dict[str, Any], pipe: int) -> NoReturn:
    me, whoami, leave = os.getpid(), os.getpid, os._exit

    def say(**message: object) -> None:
        if whoami() != me:  # The learner's code has forked, and this is the copy.
            leave(0)
        send(pipe, **message)

    try:
        observe_reading(notebook, reading, request["task"], request["replaced"], say)
    finally:
        leave(0)


def _is_alone() -> bool:
    """Whether the sandbox holds no process but its first and this one."""
    try:
        os.kill(-1, 0)  # Signal 0 is never sent: it only asks whether there is anyone to get it.
    except ProcessLookupError:
        return True
    return False


def _tidy_up(folder: Path, *, sandboxed: bool) -> bool:
    """Remove an answer's folder. False if it may have left processes or files elsewhere."""
    shutil.rmtree(folder, ignore_errors=True)
    disks = map(os.statvfs, (".", "/tmp"))
    return not sandboxed or (_is_alone() and all(d.f_bfree > d.f_blocks / 2 for d in disks))


def serve(requests: BinaryIO, replies: int, *, sandboxed: bool) -> None:
    """Answer requests until the grader hangs up."""
    submission = json.loads(requests.readline())
    notebook_at = cache(lambda index: read_notebook(submission["notebooks"][index]["cells"]))
    for number, line in enumerate(requests):
        request, folder = json.loads(line), Path(str(number))
        notebook, exercise = notebook_at(request["notebook"]), request["exercise"]
        found = readings(notebook, exercise, request["left_out"], request["replaced"])
        send(replies, readings=len(found), syntax_error=syntax_error(notebook, exercise))
        if not (child := os.fork()):
            _lay_out(
                folder, submission["files"], submission["notebooks"][request["notebook"]]["folder"]
            )
            _observe(notebook, found[min(request["reading"], len(found) - 1)], request, replies)
        os.waitpid(child, 0)
        send(replies, ended=True, tidy=_tidy_up(folder, sandboxed=sandboxed))
