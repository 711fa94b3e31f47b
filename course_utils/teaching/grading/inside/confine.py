"""Enter a sandbox that bubblewrap has built, and give up every privilege, for good."""

import contextlib
import ctypes
import os
import resource
from functools import cache
from pathlib import Path

from course_utils.teaching.grading.inside.syscalls import seccomp_filter

MEMORY_BYTES = 2**30
_PROCESSES = 32  # Threads count too. Half are kept back until the answer is called.

_CAPS = {
    resource.RLIMIT_AS: MEMORY_BYTES,
    resource.RLIMIT_FSIZE: 32 * 2**20,
    resource.RLIMIT_NOFILE: 128,
    resource.RLIMIT_CORE: 0,
    resource.RLIMIT_CPU: 120,  # Without a sandbox, this ends a loop that outlives the grader.
}
# From Linux's prctl.h, seccomp.h and capability.h.
_SET_SECCOMP, _SET_NO_NEW_PRIVS, _MODE_FILTER, _CAPABILITY_VERSION = 22, 38, 2, 0x20080522


class _Program(ctypes.Structure):
    _fields_ = (("steps", ctypes.c_ushort), ("code", ctypes.c_char_p))


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def _call(name: str, *arguments: object) -> None:
    widened = (ctypes.c_ulong(each) if isinstance(each, int) else each for each in arguments)
    if getattr(_libc(), name)(*widened):
        raise OSError(f"{name} failed: {os.strerror(ctypes.get_errno())}")


def enter(sandbox: int, user: int | None) -> None:
    """Join the sandbox whose first process has this id. Only children join its process tree.

    Without a `user` to become, the sandbox has a user namespace, and that is joined first.
    """
    kinds = ["user"] * (user is None) + ["ipc", "uts", "net", "pid", "mnt"]
    with contextlib.ExitStack() as stack:
        paths = (Path(f"/proc/{sandbox}/ns/{kind}") for kind in kinds)
        for namespace in [stack.enter_context(path.open("rb")) for path in paths]:
            _call("setns", namespace.fileno(), 0)
    if user is not None:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    _call("capset", (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)())
    _call("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    code = seccomp_filter(os.uname().machine)
    _call("prctl", _SET_SECCOMP, _MODE_FILTER, ctypes.byref(_Program(len(code) // 8, code)), 0, 0)
    resource.setrlimit(resource.RLIMIT_NPROC, (_PROCESSES, _PROCESSES))


def lower_limits() -> None:
    """The caps that hold with or without a sandbox."""
    for limit, cap in _CAPS.items():
        # It fails only where the limit is lower already, or on macOS, which has no sandbox.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(limit, (cap, cap))


def require_process_cap() -> None:
    """Raise unless Linux enforces the cap on this user."""
    resource.setrlimit(resource.RLIMIT_NPROC, (0, _PROCESSES))
    with contextlib.suppress(BlockingIOError):
        if not os.fork():
            os._exit(0)
        raise OSError("root's processes cannot be capped here, so grade as an ordinary user")
    resource.setrlimit(resource.RLIMIT_NPROC, (_PROCESSES // 2, _PROCESSES))


def release_processes() -> None:
    """Make room for the checker's thread, however many processes a cell has left running."""
    most = resource.getrlimit(resource.RLIMIT_NPROC)[1]
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NPROC, (most, most))
