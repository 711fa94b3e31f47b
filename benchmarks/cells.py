"""The lessons' cells, each timed from request to reply in a fresh kernel."""

import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from nbformat import NotebookNode, read

from benchmarks.table import Row
from course_utils import lessons
from course_utils.teaching.solutions import solved

_IMPORTS = "import numpy, matplotlib.pyplot, ipywidgets"
_ROUNDS = 3


def _run(cells: Sequence[str]) -> list[float]:
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        manager.start_kernel(cwd=folder, stderr=log)
        client = manager.client()
        try:
            client.start_channels()
            client.wait_for_ready(60)
            times = []
            for cell in cells:
                start = time.perf_counter()
                reply = client.execute_interactive(cell, output_hook=lambda _: None)["content"]
                times.append(time.perf_counter() - start)
                if reply["status"] != "ok":
                    raise RuntimeError(f"{cell} raised {reply['ename']}")
            return times
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def _code(notebook: NotebookNode) -> list[str]:
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def rows(redraw: float) -> Iterator[Row]:
    """For each lesson: its first cell, its slowest other cell, and Run All."""
    for path in lessons.notebook_paths():
        versions = [[_IMPORTS], _code(read(path, 4)), _code(solved(path))]
        rounds = [[_run(cells) for cells in versions] for _ in range(_ROUNDS)]
        (imports,), fresh, done = (
            [statistics.median(times) for times in zip(*runs, strict=True)]
            for runs in zip(*rounds, strict=True)
        )
        lesson, baseline = f"lesson {path.name[:2]}", "importing NumPy, pyplot, ipywidgets"
        yield Row(f"{lesson}, first cell", fresh[0], baseline, imports, 1.25)
        slowest, cell = max(zip(fresh[1:] + done[1:], versions[1][1:] * 2, strict=True))
        name = cell.strip().removesuffix(")").strip().splitlines()[-1].strip().partition("(")[0]
        yield Row(f"{lesson}, slowest other cell (`{name}`)", slowest, "a redraw", redraw, 3)
        yield Row(f"{lesson}, Run All, solved", sum(done), baseline, imports, None)
