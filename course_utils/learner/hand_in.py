"""`course submit`: one file with a learner's saved notebooks and their answers to questions."""

import io
import json
import re
import zipfile
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from course_utils.display.outputs import embedded_answers
from course_utils.engine.code import Code
from course_utils.engine.exercise import Exercise
from course_utils.learner import progress
from course_utils.lessons import LESSONS

ARCHIVE_NAME = "first-descent-submission.zip"
ARCHIVE_NOTE = "First Descent submission of "  # The archive's comment: this, and then the time.


def read_saved_notebook(content: bytes) -> tuple[list[str], dict[str, Any]]:
    """A notebook's code cells and the answers stored in it, or ValueError. Metadata is ignored."""
    try:
        notebook = json.loads(content)
        code = (cell for cell in notebook["cells"] if cell.get("cell_type", "code") == "code")
        cells = ["".join(cell.get("source", "")).replace("\r\n", "\n") for cell in code]
        with_outputs = [cell for cell in notebook["cells"] if cell.get("outputs")]
        return cells, embedded_answers({"cells": with_outputs})
    except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
        raise ValueError("it is cut short or damaged") from error
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError("it is not in the form of a notebook") from error


def _is_written(exercise: Code, cells: Sequence[str]) -> bool:
    """Whether a cell defines the function, or checks one of another name."""
    name = exercise.id
    pattern = rf"\bdef\s+{name}\b|^{name}\s*=|\bcheck\(\s*.{name}.\s*,(?!\s*{name}\b)"
    return any(re.search(pattern, cell.replace(exercise.stub, ""), re.MULTILINE) for cell in cells)


def _shortfall(exercise: Exercise, saved: progress.Progress, cells: Sequence[str]) -> str:
    status = saved[exercise.id].status
    if isinstance(exercise, Code):
        if not _is_written(exercise, cells):
            unsaved = "not in the saved notebook: save it, then submit again"
            return "unanswered" if status == "not_attempted" else unsaved
        if status == "not_attempted":
            return "written, but never checked"
    return {"passed": "", "failed": "not right yet", "not_attempted": "unanswered"}[status]


def _shortfalls(saved: progress.Progress, cells: Sequence[str]) -> Iterator[str]:
    for lesson in LESSONS:
        found = [(each.id, _shortfall(each, saved, cells)) for each in lesson.exercises]
        lines = [f"  {name}: {shortfall}" for name, shortfall in found if shortfall]
        yield f"{lesson.id}: {len(found) - len(lines)} of {len(found)} done"
        yield from lines


def submit(folder: Path, archive: Path | None = None) -> str:
    """Write the file to hand in. Returns where it is, and what is still to do."""
    notebooks = sorted(folder.glob("[!.]*.ipynb"))
    if not notebooks:
        raise ValueError(f"There are no notebooks in {folder}. Name your course folder.")
    saved = progress.read(folder)
    # The notebooks may import the learner's own modules.
    paths = [*notebooks, *sorted(folder.glob("[!.]*.py")), *folder.glob(progress.FILE_NAME)]
    archive = archive or folder / ARCHIVE_NAME
    if archive.suffix != ".zip":
        raise ValueError(f"The name of the file to hand in must end in .zip, unlike {archive}.")
    cells: list[str] = []
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as writer:
        writer.comment = f"{ARCHIVE_NOTE}{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%fZ}".encode()
        for path in paths:
            try:
                cells += read_saved_notebook(path.read_bytes())[0] if path in notebooks else []
            except ValueError as error:
                raise ValueError(
                    f"{path} cannot be handed in, because {error}. Save it again in Jupyter, or "
                    "move it out of the folder."
                ) from error
            writer.write(path, path.name)
    archive.write_bytes(packed.getvalue())
    closing = f"Hand in {archive.resolve()}\nIt holds your notebooks as they were last saved."
    return "\n".join(filter(None, [*_shortfalls(saved, cells), saved.notice, f"\n{closing}"]))
