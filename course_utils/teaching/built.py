"""A built notebook as plain JSON. nbformat takes a second to import, and is not needed for this."""

import json
from pathlib import Path
from typing import Any

Cell = dict[str, Any]


def read_built(path: Path) -> dict[str, Any]:
    """A notebook, with each cell's source as one string."""
    try:
        notebook: dict[str, Any] = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
    except FileNotFoundError:
        raise ValueError(f"There is no {path}. Run `course build`.") from None
    except (ValueError, LookupError, TypeError) as error:
        raise ValueError(f"{path} is not a notebook. Delete it, and run `course build`.") from error
    return notebook


def code_cells(notebook: dict[str, Any]) -> list[Cell]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def text_cell(cell_id: str, source: str) -> Cell:
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": source}


def code_cell(cell_id: str, source: str) -> Cell:
    not_run: Cell = {"cell_type": "code", "execution_count": None, "outputs": []}
    return text_cell(cell_id, source) | not_run


def notebook_bytes(notebook: dict[str, Any]) -> bytes:
    """As Jupyter writes it, with a line of the file for each line of a cell."""
    cells = [
        cell | {"source": "".join(cell["source"]).splitlines(True)} for cell in notebook["cells"]
    ]
    text = json.dumps(notebook | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode()
