"""`course build`: from the jupytext sources to notebooks with their unanswered outputs."""

import re
import tempfile
from pathlib import Path

import jupytext
import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from course_utils.display import outputs
from course_utils.engine.code import Code
from course_utils.learner import built as lessons
from course_utils.learner import start as workspace
from course_utils.lessons import find_exercise

LARGEST = 1_000_000  # Bytes. Code hosts stop showing larger files.
_STUB = re.compile(r"# stub: (\w+)")
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def authoring_folder() -> Path:
    """`notebooks/` in the checkout that we are standing in, or else the course's own."""
    here = Path("notebooks")
    return here if lessons.notebook_paths(here) else lessons.notebook_folder()


def from_source(source: Path) -> NotebookNode:
    """A lesson that has not been run. A cell `# stub: NAME` becomes that exercise's stub."""
    cells = jupytext.read(source, fmt="md:myst").cells
    for number, cell in enumerate(cells):
        cell.id, cell.metadata = f"cell-{number}", {}
        if named := _STUB.fullmatch(cell.source.strip()):
            exercise = find_exercise(named[1])
            if not isinstance(exercise, Code):
                raise ValueError(f"{source.name}: {exercise.id} is a question, and has no stub.")
            cell.source = exercise.stub
    metadata = {
        "kernelspec": _KERNEL,
        "language_info": {"name": "python"},
        workspace.EDITION: workspace.edition_of([cell.source for cell in cells]),
    }
    notebook: NotebookNode = nbformat.v4.new_notebook(cells=cells, metadata=metadata)
    return notebook


def _run(notebook: NotebookNode, name: str) -> None:
    metadata = dict(notebook.metadata)
    # With no folders to search, "python3" is this very Python, whatever kernels are installed.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with tempfile.TemporaryDirectory() as empty:
        client = NotebookClient(
            notebook, kernel, record_timing=False, store_widget_state=False, coalesce_streams=True
        )
        try:
            client.execute(cwd=empty, cleanup_kc=True)
        except CellExecutionError as error:
            raise ValueError(f"{name} does not run: {error}") from error
    notebook.metadata = metadata
    outputs.drop_live_views(notebook)


def _built(source: Path, folder: Path) -> Path:
    return folder / f"{source.parent.name}.ipynb"


def _cells(notebook: NotebookNode) -> list[tuple[str, str]]:
    return [(cell.cell_type, cell.source) for cell in notebook.cells]


def _sources(folder: Path) -> list[Path]:
    return sorted((folder.resolve().parent / "course_utils" / "lessons").glob("*/lesson.md"))


def stale(folder: Path) -> list[str]:
    """The notebooks whose cells are not those of their source. `verify` compares the outputs."""
    return [
        _built(source, folder).name
        for source in _sources(folder)
        if not _built(source, folder).exists()
        or _cells(nbformat.read(_built(source, folder), 4)) != _cells(from_source(source))
    ]


def build_lesson(source: Path, folder: Path) -> Path:
    """Run one lesson unanswered, and write its notebook."""
    notebook = from_source(source)
    _run(notebook, source.name)
    content = (nbformat.writes(notebook) + "\n").encode()
    if len(content) >= LARGEST:
        raise ValueError(
            f"{source.stem} comes to {len(content):,} bytes; the limit is {LARGEST:,}."
        )
    _built(source, folder).write_bytes(content)
    return _built(source, folder)


def build(*, check_only: bool) -> int:
    """Build every lesson, or only say which are stale. Returns the exit status."""
    folder = authoring_folder()
    if not _sources(folder):
        raise ValueError("There is no notebooks/source here. Run this in a checkout of the course.")
    if check_only:
        names = stale(folder)
        print(f"Stale, so run `course build`: {', '.join(names)}" if names else "Nothing is stale.")
        return int(bool(names))
    for source in _sources(folder):
        print(f"Built {build_lesson(source, folder)}", flush=True)
    return 0
