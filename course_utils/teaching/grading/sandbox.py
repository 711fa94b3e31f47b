"""Start a runner in a fresh bubblewrap sandbox, or say why none can start."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from course_utils.teaching.grading.walls import (
    HOLDER,
    HOME,
    PACKAGE,
    SCRATCH,
    bwrap_arguments,
    import_path,
)

START_SECONDS = 60
_ENVIRONMENT = {
    "LANG": "C.UTF-8",
    "PYTHONHASHSEED": "0",  # So that the order of a set is the same when a run is repeated.
    "MPLBACKEND": "Agg",
    # Each thread of these would count against the caps on processes and memory.
    **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "MALLOC_ARENA_MAX": "1",
}
_HOW_TO_GET_ONE = """\
Submitted code only runs in a sandbox, which needs Linux 5.14 and bubblewrap 0.8, or later:
  sudo apt install bubblewrap    or    conda install -c conda-forge bubblewrap
On Windows use WSL 2, and on macOS a Linux virtual machine. Ubuntu 24.04 and most containers also
have to allow user namespaces: see docs/instructors.md. On a machine that is already isolated and
holds nothing private, such as a Gradescope container, pass --no-sandbox."""


@dataclass(frozen=True)
class Sandbox:
    """How to start a runner on this machine."""

    launcher: str
    bwrap: tuple[str, ...] = ()  # The command. Empty: without a sandbox.
    leave_root: bool = False  # Linux does not cap root's processes, so the runner changes user.


@dataclass(frozen=True)
class Runner:
    """The connection to a runner, and the processes that all of its own descend from."""

    connection: int
    ancestors: tuple[int, ...]


def _interpreter() -> Path:
    return Path(getattr(sys, "_base_executable", sys.executable)).resolve()


@contextmanager
def _fresh_walls(sandbox: Sandbox) -> Iterator[int]:
    """A new sandbox, by the id of its first process. Nothing in it outlives the block."""
    with tempfile.TemporaryFile() as info:
        command = [*sandbox.bwrap, "--info-fd", str(info.fileno()), "--", HOLDER]
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
            env={},
            pass_fds=[info.fileno()],
            start_new_session=True,
        ) as bwrap:
            assert bwrap.stdin and bwrap.stdout
            with suppress(BrokenPipeError):
                bwrap.stdin.write(b"\n")
            if (echo := bwrap.stdout.readline()) != b"\n":
                raise ValueError(echo.decode(errors="replace").strip() or "bwrap ended at once")
            yield int(json.loads(os.pread(info.fileno(), 4096, 0))["child-pid"])


def _end_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


@contextmanager
def started(sandbox: Sandbox) -> Iterator[Runner]:
    """A runner in a fresh sandbox, or ValueError. Nothing that it starts outlives the block."""
    with ExitStack() as stack:
        if sandbox.bwrap:
            first, home, scratch = stack.enter_context(_fresh_walls(sandbox)), HOME, SCRATCH
        else:
            folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            first, home, scratch = None, stack.enter_context(folder), folder.name
        # An id of its own, so that one sandbox's processes never count against another's.
        user = 2**30 + secrets.randbelow(2**29) if sandbox.leave_root else None
        orders = {"sandbox": first, "user": user, "home": home, "scratch": scratch}
        connection = stack.enter_context(socket.socket(socket.AF_UNIX))
        try:
            connection.connect(sandbox.launcher)
            connection.settimeout(START_SECONDS)
            connection.sendall(json.dumps(orders).encode() + b"\n")
            with connection.makefile("rb") as replies:
                reply = json.loads(replies.readline() or '{"refused": "it ended at once"}')
        except OSError as error:
            raise ValueError(f"Python does not start in it ({error})") from error
        if "ready" not in reply:
            raise ValueError(reply["refused"])
        if first is None:
            stack.callback(_end_group, reply["ready"])
        yield Runner(connection.fileno(), tuple(filter(None, (reply["ready"], first))))


@contextmanager
def _launcher() -> Iterator[str]:
    """The address of a running launcher, in a folder that only this user can enter."""
    # The address of a socket has room for about a hundred bytes.
    roomy = None if len(os.fsencode(tempfile.gettempdir())) < 60 else "/tmp"
    with (
        tempfile.TemporaryDirectory(prefix="first-descent-", dir=roomy) as folder,
        socket.socket(socket.AF_UNIX) as listener,
    ):
        listener.bind(f"{folder}/launcher")
        listener.listen(socket.SOMAXCONN)
        program = (
            # This very copy of the course, but nothing else that lies beside it in a checkout.
            f"import sys; sys.path.append({str(PACKAGE.parent)!a}); import course_utils; "
            f"sys.path[-1:] = {[str(home) for home in import_path()]!a}; "
            "from course_utils.teaching.grading.inside.launcher import main; "
            f"main({listener.fileno()})"
        )
        options = ["-S", "-P", "-X", "utf8", *["-B"] * sys.dont_write_bytecode]
        with subprocess.Popen(
            [_interpreter(), *options, "-c", program],
            stdin=subprocess.PIPE,
            cwd="/",
            env=_ENVIRONMENT | {"PYTHONHOME": str(Path(sys.base_prefix).resolve())},
            pass_fds=[listener.fileno()],
            start_new_session=True,
        ) as launcher:
            listener.close()  # So that connecting fails, and does not wait, if it has died.
            try:
                yield f"{folder}/launcher"
            finally:
                launcher.kill()


def _ways(launcher: str, private: Sequence[Path]) -> list[Sandbox]:
    if sys.platform != "linux":
        raise ValueError("this is not Linux")
    # A conda environment need not be activated to be used.
    bwrap = shutil.which("bwrap") or shutil.which("bwrap", path=Path(sys.prefix) / "bin")
    if not bwrap:
        raise ValueError("bubblewrap (bwrap) is not installed")
    command = (bwrap, *bwrap_arguments(private))
    as_root = [Sandbox(launcher, command, leave_root=True)] if os.geteuid() == 0 else []
    return [*as_root, Sandbox(launcher, (*command, "--unshare-user"))]


def _first_that_works(ways: Sequence[Sandbox]) -> Sandbox:
    reasons = []
    for way in ways:
        try:
            with started(way):
                return way
        except (ValueError, OSError) as error:
            reasons.append(str(error))
    raise ValueError("; ".join(dict.fromkeys(reasons)))


@contextmanager
def open_sandbox(private: Sequence[Path], *, isolate: bool = True) -> Iterator[Sandbox]:
    """A way to start runners that has just been seen to work, or ValueError with the reason."""
    with _launcher() as launcher:
        try:
            sandbox = _first_that_works(_ways(launcher, private)) if isolate else Sandbox(launcher)
        except ValueError as error:
            raise ValueError(f"No sandbox can start: {error}.\n{_HOW_TO_GET_ONE}") from error
        yield sandbox
