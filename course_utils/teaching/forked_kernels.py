"""Kernels forked from a process that has imported their libraries, which is most of their start.

Each is still a new process, in which no lesson has run and nothing of the course is loaded.
"""

import multiprocessing
import os
import threading
from typing import Any

from jupyter_client.manager import KernelManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

_LIBRARIES = [
    *(__name__, "ipykernel.kernelapp", "ipykernel.debugger", "anywidget", "markdown_it"),
    *("numpy.random", "matplotlib.figure", "matplotlib.backends.backend_agg"),
]


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _serve(arguments: list[str], folder: str) -> None:
    from ipykernel.kernelapp import IPKernelApp

    os.setsid()  # Interrupting or ending a kernel is a signal to its group.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    IPKernelApp.launch_instance([*arguments, "--HistoryManager.enabled=False"])


class _ForkedProcess:
    """As much of `subprocess.Popen` as a provisioner uses."""

    stdin = stdout = stderr = None

    def __init__(self, arguments: list[str], folder: str) -> None:
        # A kernel sets this as it starts, which is too late once matplotlib is imported.
        os.environ.setdefault("MPLBACKEND", "module://matplotlib_inline.backend_inline")
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_LIBRARIES)
        self._process = context.Process(target=_serve, args=(arguments, folder))
        self._process.start()
        self.pid = self._process.pid

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self) -> int | None:
        self._process.join()
        return self.poll()

    def send_signal(self, number: int) -> None:
        if self.pid and self.poll() is None:
            os.kill(self.pid, number)


class _ForkingProvisioner(LocalProvisioner):
    process: Any
    pid: Any
    pgid: Any

    async def launch_kernel(self, cmd: list[str], **options: Any) -> Any:
        self.process = _ForkedProcess(cmd[cmd.index("-f") :], options["cwd"])
        self.pid = self.pgid = self.process.pid
        return self.connection_info


class ForkingManager(KernelManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.provisioner = _ForkingProvisioner(parent=self, kernel_spec=self.kernel_spec)
