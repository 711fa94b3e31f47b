"""The caps that the runner puts on itself before it reads any submitted code."""

import contextlib
import os
import resource

MEMORY_BYTES = 2**30
PROCESSES = 16  # Threads count too.

_CAPS = {
    resource.RLIMIT_AS: MEMORY_BYTES,
    resource.RLIMIT_FSIZE: 32 * 2**20,
    resource.RLIMIT_NOFILE: 128,
    resource.RLIMIT_CORE: 0,
    resource.RLIMIT_CPU: 120,  # Ends a stray process even if the grader itself has been killed.
}


def confine(user: int | None, *, sandboxed: bool) -> None:
    """Become `user`, if one is given, and lower the limits for good."""
    if user is not None:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    for limit, cap in _CAPS.items():
        # It fails only where the limit is lower already, or on macOS, which has no sandbox.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(limit, (cap, cap))
    if sandboxed:  # Outside one, all of the user's processes would count.
        resource.setrlimit(resource.RLIMIT_NPROC, (PROCESSES, PROCESSES))


def processes_capped() -> bool:
    """Whether Linux enforces the cap on this user. Afterwards no process can be started."""
    resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))
    try:
        child = os.fork()
    except BlockingIOError:
        return True
    if not child:
        os._exit(0)
    os.waitpid(child, 0)
    return False
