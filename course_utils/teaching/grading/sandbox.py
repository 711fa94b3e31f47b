"""Start the runner in a fresh bubblewrap sandbox, which sees Python and nothing else."""

import importlib.util
import json
import os
import platform
import secrets
import shutil
import signal
import site
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import course_utils
from course_utils.teaching.grading.syscalls import seccomp_filter

DISK_BYTES = 32 * 2**20  # For each of the two writable folders.

_PACKAGE = Path(course_utils.__file__).resolve().parent
_SYSTEM = ("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives")
_BYTECODE = "/bytecode"
_ENVIRONMENT = {
    "LANG": "C.UTF-8",
    "PYTHONHASHSEED": "0",  # So that the order of a set is the same when a run is repeated.
    "MPLBACKEND": "Agg",
    # Each thread of these would count against the caps on processes and memory.
    **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "MALLOC_ARENA_MAX": "1",
}
_HOW_TO_GET_ONE = """\
Submitted code only runs in a sandbox, which needs Linux and bubblewrap 0.8 or later:
  sudo apt install bubblewrap    or    conda install -c conda-forge bubblewrap
On Windows use WSL 2, and on macOS a Linux virtual machine. Ubuntu 24.04 and most containers also
have to allow user namespaces: see docs/instructors.md. On a machine that is already isolated and
holds nothing private, such as a Gradescope container, pass --no-sandbox."""


@dataclass(frozen=True)
class Sandbox:
    """How to start the runner on this machine."""

    bwrap: str | None  # None: without a sandbox.
    mounts: tuple[str, ...] = ()
    leave_root: bool = False  # Linux does not cap root's processes, so the runner changes user.
    bytecode: Path | None = None  # Compiled modules, for an installation that has none of its own.


def _libraries() -> list[Path]:
    """The installed packages. The rest of sys.path may be a checkout or the current folder."""
    installed = {*site.getsitepackages(), site.getusersitepackages()}
    folders = [
        Path(folder)
        for folder in sys.path
        if folder in installed or Path(folder).name in ("site-packages", "dist-packages")
    ]
    return list(dict.fromkeys(folder.resolve() for folder in folders if folder.is_dir()))


def _interpreter() -> Path:
    return Path(getattr(sys, "_base_executable", sys.executable)).resolve()


def _import_path() -> list[Path]:
    numpy = importlib.util.find_spec("numpy")
    assert numpy and numpy.origin
    homes = [_PACKAGE.parent, *_libraries(), Path(numpy.origin).resolve().parents[1]]
    # Site-packages stays ahead of a checkout, whose stray files must not shadow a library.
    return list(dict.fromkeys(homes if _PACKAGE.parent in _libraries() else homes[1:] + homes[:1]))


def _mounts(private: Sequence[Path]) -> Iterator[str]:
    """Python and its libraries, read-only, with anything private among them covered over."""
    base = Path(sys.base_prefix).resolve()
    shown = {_interpreter(), Path(sysconfig.get_path("stdlib")).resolve(), _PACKAGE, *_libraries()}
    shown |= {base / "lib", base / sys.platlibdir}
    shown |= {home / name for home in _import_path() for name in ("numpy", "numpy.libs")}
    for name in _SYSTEM:
        if Path(name).is_symlink():
            yield from ("--symlink", str(Path(name).readlink()), name)
        else:
            shown.add(Path(name))
    shown = {path for path in shown if path.exists() and not path.is_symlink()}
    secret = {path.resolve() for path in (*private, Path.home(), _PACKAGE.parent)} - shown
    covered = {path for path in secret if path.exists() and shown & set(path.parents)}
    # Outer paths come first, so that a library inside a covered folder shows again.
    for path in sorted(shown | covered):
        for parent in reversed(path.parents[:-1]):
            yield from ("--dir", str(parent))  # Left to itself, bwrap makes them for root only.
        if path in covered and path.is_dir():
            yield from ("--tmpfs", str(path))
        elif path in covered:
            yield from ("--ro-bind", os.devnull, str(path))
        elif covered or not shown & set(path.parents):
            yield from ("--ro-bind", str(path), str(path))
    for path in filter(Path.is_dir, covered):
        yield from ("--remount-ro", str(path))


def _walls(sandbox: Sandbox, *, compiling: bool) -> list[str]:
    walls = ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-cgroup-try"]
    walls += ["--unshare-uts", "--hostname", "sandbox", "--die-with-parent", "--new-session"]
    walls += ["--cap-drop", "ALL"]
    if sandbox.leave_root:
        walls += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    else:
        walls += ["--unshare-user"]
    for folder in ("/tmp", "/scratch"):
        walls += ["--perms", "1777", "--size", str(DISK_BYTES), "--tmpfs", folder]
    walls += [*sandbox.mounts, "--proc", "/proc", "--dev", "/dev"]
    if sandbox.bytecode:
        walls += ["--bind" if compiling else "--ro-bind", str(sandbox.bytecode), _BYTECODE]
    return [*walls, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/scratch"]


def _python(sandbox: Sandbox, job: str, bytecode: str) -> list[str]:
    # An id of its own, so that one sandbox's processes never count against another's.
    user = 2**30 + secrets.randbelow(2**29) if sandbox.leave_root else None
    program = (
        f"import gc, sys; gc.disable(); sys.path += {[str(home) for home in _import_path()]!a}; "
        "from course_utils.teaching.grading.inside.confine import confine; "
        f"confine({user}, sandboxed={bool(sandbox.bwrap)}); "
        f"from course_utils.teaching.grading.inside.runner import {job}; {job}()"
    )
    cache = ["-X", f"pycache_prefix={bytecode}"] if sandbox.bytecode else []
    return [str(_interpreter()), "-S", "-P", "-X", "utf8", *cache, "-c", program]


def _end(process: "subprocess.Popen[bytes]", info: bytes) -> None:
    if info.endswith(b"}\n") and process.poll() is None:
        # The sandbox's first process takes all the others with it, and bwrap then reaps it.
        with suppress(ProcessLookupError):
            os.kill(json.loads(info)["child-pid"], signal.SIGKILL)
            process.wait()
    if process.returncode is None:  # Once it is reaped, its id may be another's.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def started(sandbox: Sandbox, job: str = "serve") -> Iterator["subprocess.Popen[bytes]"]:
    """The runner, doing one of its jobs. Nothing that it starts outlives the block."""
    with ExitStack() as stack:
        rules, info = (stack.enter_context(tempfile.TemporaryFile(buffering=0)) for _ in range(2))
        if sandbox.bwrap:
            rules.write(seccomp_filter(platform.machine()))
            rules.seek(0)
            scratch, home = "/scratch", "/tmp"
            command = [sandbox.bwrap, *_walls(sandbox, compiling=job == "inspect")]
            command += ["--seccomp", str(rules.fileno()), "--info-fd", str(info.fileno())]
            command += ["--", *_python(sandbox, job, _BYTECODE)]
        else:
            scratch = home = stack.enter_context(
                tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            )
            command = _python(sandbox, job, str(sandbox.bytecode))
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if job == "inspect" else subprocess.DEVNULL,
            bufsize=0,
            cwd="/" if sandbox.bwrap else scratch,
            env=_ENVIRONMENT | {"HOME": home, "PYTHONHOME": str(Path(sys.base_prefix).resolve())},
            pass_fds=[rules.fileno(), info.fileno()] if sandbox.bwrap else [],
            start_new_session=True,
            umask=0 if sandbox.leave_root else -1,  # What it makes as root, it needs afterwards.
        )
        with process:
            try:
                yield process
            finally:
                _end(process, os.pread(info.fileno(), 4096, 0))


def _inspect(sandbox: Sandbox) -> dict[str, bool]:
    """What the runner reports about its surroundings, or ValueError if it is not confined."""
    try:
        with started(sandbox, "inspect") as process:
            output, errors = process.communicate(timeout=120)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ValueError(f"it cannot be run ({error})") from error
    if process.returncode or not output.startswith(b"{"):
        lines = errors.decode(errors="replace").strip().splitlines()
        raise ValueError(lines[-1] if lines else f"it ended with status {process.returncode}")
    report: dict[str, bool] = json.loads(output)
    if sandbox.bwrap and not report["processes_capped"]:
        raise ValueError("root's processes cannot be capped here, so grade as an ordinary user")
    return report


def _ways(private: Sequence[Path]) -> list[Sandbox]:
    if sys.platform != "linux":
        raise ValueError("this is not Linux")
    # A conda environment need not be activated to be used.
    bwrap = shutil.which("bwrap") or shutil.which("bwrap", path=Path(sys.prefix) / "bin")
    if not bwrap:
        raise ValueError("bubblewrap (bwrap) is not installed")
    plain = Sandbox(bwrap, tuple(_mounts(private)))
    return [replace(plain, leave_root=True), plain] if os.geteuid() == 0 else [plain]


def _first_that_works(ways: Sequence[Sandbox]) -> tuple[Sandbox, dict[str, bool]]:
    reasons = []
    for way in ways:
        try:
            return way, _inspect(way)
        except ValueError as error:
            reasons.append(str(error))
    raise ValueError("; ".join(dict.fromkeys(reasons)))


@contextmanager
def open_sandbox(private: Sequence[Path], *, isolate: bool = True) -> Iterator[Sandbox]:
    """A way to start the runner that has just been seen to work, or ValueError with the reason."""
    if not isolate and not hasattr(os, "fork"):
        raise ValueError("Grading needs Linux or macOS. On Windows, use WSL 2.")
    try:
        sandbox, report = _first_that_works(_ways(private) if isolate else [Sandbox(None)])
    except ValueError as error:
        if not isolate:
            raise ValueError(f"Python cannot be started to run the answers: {error}.") from error
        raise ValueError(f"No sandbox can start: {error}.\n{_HOW_TO_GET_ONE}") from error
    if report["compiled"]:
        yield sandbox
        return
    # Compiling NumPy for every submission would take three times as long as grading it.
    with tempfile.TemporaryDirectory(prefix="first-descent-") as folder:
        sandbox = replace(sandbox, bytecode=Path(folder, "bytecode"))
        Path(folder, "bytecode").mkdir()
        Path(folder, "bytecode").chmod(0o777)  # For the runner's user. The folder above is ours.
        _inspect(sandbox)
        yield sandbox
