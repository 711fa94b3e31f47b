"""Where the built notebooks are, and their cells."""

import json
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent.parent


def notebook_folder() -> Path:
    """Inside the package once it is installed from a wheel, and beside it in a checkout."""
    packaged = _PACKAGE / "notebooks"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "notebooks"


def notebook_paths(folder: Path | None = None) -> list[Path]:
    """The lessons in order: the course's own, or those in another folder."""
    return sorted((folder or notebook_folder()).glob("[0-9][0-9]_*.ipynb"))


def read_lesson(path: Path) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """A notebook and its code cells, each source one string. nbformat takes a second to import."""
    notebook = json.loads(path.read_bytes())
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell in cells:
        cell["source"] = "".join(cell["source"])
    return notebook, cells
