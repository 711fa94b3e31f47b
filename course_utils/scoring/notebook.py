"""Read a saved notebook. nbformat takes longer to import than a class takes to grade."""

import json
from dataclasses import dataclass
from functools import cached_property

from course_utils.engine.editions import EDITION
from course_utils.learner import stored
from course_utils.learner.history import Progress
from course_utils.scoring.files import File


@dataclass(frozen=True, eq=False)
class SavedNotebook:
    """All of a notebook that a score depends on."""

    file: File
    cells: tuple[str, ...]  # The code cells.
    record: Progress | None  # None if its outputs were cleared.
    edition: str | None

    @cached_property
    def code(self) -> str:
        return "\n".join(self.cells)


def is_notebook(file: File) -> bool:
    if file.path.suffix.lower() in (".json", ".txt"):  # As some browsers and mail programs save it.
        return b'"cells"' in file.content[:1000] and b'"cell_type"' in file.content
    return file.path.suffix.lower() == ".ipynb"


def read_notebook(file: File) -> SavedNotebook:
    """The notebook in a file, or a ValueError that ends a sentence."""
    try:
        notebook = json.loads(file.content)
        code = (cell for cell in notebook["cells"] if cell.get("cell_type", "code") == "code")
        cells = tuple("".join(cell.get("source", "")).replace("\r\n", "\n") for cell in code)
        edition = (notebook.get("metadata") or {}).get(EDITION)
        return SavedNotebook(file, cells, stored.in_notebook(notebook), edition)
    except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
        raise ValueError("it is cut short or damaged") from error
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError("it is not in the form of a notebook") from error
