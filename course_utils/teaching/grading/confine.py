"""Enter a sandbox that bubblewrap has built, and give up every privilege, for good."""

import contextlib
import ctypes
import errno
import os
import resource
from functools import cache
from typing import Any

_PROCESSES = 32  # Threads count too.

_CAPS = {
    resource.RLIMIT_FSIZE: 32 * 2**20,
    resource.RLIMIT_NOFILE: 128,
    resource.RLIMIT_CORE: 0,
    resource.RLIMIT_CPU: 600,  # Without a sandbox, this ends a loop that outlives the grader.
}
# The system calls that reach past namespaces and those caps.
_REFUSED = (
    # In a user namespace of its own, a process could mount a disk of any size. A filter cannot
    # see the flags of clone3, and the C library falls back on clone.
    *("unshare", "clone3"),
    # Memory that counts against no process.
    *("memfd_create", "memfd_secret", "shmget", "semget", "msgget"),
    # The instructor's keyring is inherited across namespaces.
    *("add_key", "request_key", "keyctl"),
    # The sandbox's first process has no caps of its own.
    *("ptrace", "process_vm_writev", "pidfd_getfd"),
    # A network namespace does not confine every kind of socket.
    *("socket", "io_uring_setup"),
    # Without namespaces, only its process group tells what to end.
    *("setsid", "setpgid"),
)
_CLONE_NEWUSER, _CAPABILITY_VERSION = 0x10000000, 0x20080522  # From sched.h and capability.h.


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def _call(name: str, *arguments: object) -> None:
    if getattr(_libc(), name)(*arguments):
        raise OSError(f"{name} failed: {os.strerror(ctypes.get_errno())}")


@cache
def system_call_filter() -> Any:
    """The seccomp filter, or OSError. Its library has to be loaded from outside the sandbox."""
    try:
        import pyseccomp as seccomp
    except (ImportError, RuntimeError, OSError) as error:
        raise OSError(f"libseccomp cannot be loaded ({error})") from error
    rules, refuse = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.ENOSYS)
    for name in _REFUSED:
        rules.add_rule(refuse, name)
    new_user = seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_NEWUSER, _CLONE_NEWUSER)
    rules.add_rule(refuse, "clone", new_user)
    return rules


def join(sandbox: int, *, with_user: bool) -> None:
    """Join the sandbox whose first process has this id. Only children join its process tree."""
    kinds = ["user"] * with_user + ["ipc", "uts", "net", "pid", "mnt"]
    for namespace in [os.open(f"/proc/{sandbox}/ns/{kind}", os.O_RDONLY) for kind in kinds]:
        _call("setns", namespace, 0)
        os.close(namespace)


def drop_privileges(user: int | None) -> None:
    """Become `user`, if there is one, and raise unless Linux then caps our processes."""
    if user is not None:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    _call("capset", (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)())
    system_call_filter().load()  # This also sets no_new_privs.
    resource.setrlimit(resource.RLIMIT_NPROC, (0, _PROCESSES))
    with contextlib.suppress(BlockingIOError):
        if not os.fork():
            os._exit(0)
        raise OSError("root's processes cannot be capped here, so grade as an ordinary user")
    resource.setrlimit(resource.RLIMIT_NPROC, (_PROCESSES, _PROCESSES))


def lower_limits(memory: int) -> None:
    """The caps that hold with or without a sandbox."""
    for limit, cap in {**_CAPS, resource.RLIMIT_AS: memory}.items():
        # It fails only where the limit is lower already, or on macOS, which has no sandbox.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(limit, (cap, cap))
