"""A seccomp filter against the few system calls that reach past namespaces and rlimits."""

import errno
import struct

# The numbers on x86-64 and on AArch64, from Linux's unistd.h.
_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_CLONE = (56, 220)
_REFUSED = {
    # In a user namespace of its own, a process could mount a disk of any size.
    "unshare": (272, 97),
    "clone3": (435, 435),  # A filter cannot see its flags. The C library falls back on clone.
    # Memory that counts against no process.
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    # The instructor's keyring is inherited across namespaces.
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    # The sandbox's first process has no caps of its own.
    "ptrace": (101, 117),
    "process_vm_writev": (311, 271),
    "pidfd_getfd": (438, 438),
    # A network namespace does not confine every kind of socket.
    "socket": (41, 198),
    "io_uring_setup": (425, 425),
}

_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_NUMBER, _ARCHITECTURE, _FIRST_ARGUMENT = 0, 4, 16  # Offsets in struct seccomp_data.
_X32_CALLS = 0x40000000
_CLONE_NEWUSER = 0x10000000


def _step(operation: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("=HBBI", operation, skip_if_true, skip_if_false, value)


def seccomp_filter(machine: str) -> bytes:
    """The filter as the classic BPF program that Linux takes."""
    if machine not in _MACHINES:
        raise ValueError(f"the sandbox supports x86_64 and aarch64, and this is {machine}")
    column, architecture = _MACHINES[machine]
    allow, refuse = _step(_RETURN, 0x7FFF0000), _step(_RETURN, 0x00050000 | errno.ENOSYS)

    def refuse_if(test: int, value: int) -> bytes:
        return _step(test, value, skip_if_false=1) + refuse

    return b"".join(
        [
            _step(_LOAD, _ARCHITECTURE),
            _step(_IF_EQUAL, architecture, skip_if_true=1) + refuse,
            _step(_LOAD, _NUMBER),
            refuse_if(_IF_AT_LEAST, _X32_CALLS),
            *(refuse_if(_IF_EQUAL, numbers[column]) for numbers in _REFUSED.values()),
            _step(_IF_EQUAL, _CLONE[column], skip_if_true=1) + allow,
            _step(_LOAD, _FIRST_ARGUMENT),
            refuse_if(_IF_ANY_BIT, _CLONE_NEWUSER),
            allow,
        ]
    )
