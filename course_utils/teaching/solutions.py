"""`course solutions`: the answer key, in the form in which a learner would hand it in."""

import json
import re
from pathlib import Path
from typing import Any

from course_utils.display.refresh import refresh
from course_utils.engine.code import Code
from course_utils.engine.questions import Question
from course_utils.learner import built as lessons
from course_utils.learner import progress
from course_utils.learner.progress import Entry, Progress
from course_utils.lessons import EXERCISES


def solved(path: Path) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """As `read_lesson`, with every stub filled in, and with no outputs but the summary."""
    notebook, cells = lessons.read_lesson(path)
    for cell in cells:
        defined = re.match(r"def (\w+)\(", cell["source"])
        if defined and isinstance(exercise := EXERCISES.get(defined[1]), Code):
            cell["source"] = exercise.solution
        if not cell["source"].startswith("summary("):
            cell.update(outputs=[], execution_count=None)
    return notebook, cells


def write_solutions(folder: Path) -> None:
    """Write every solved lesson, and a progress file with every question's answer."""
    key = Progress(
        {
            name: Entry("passed", e.model_answer if isinstance(e, Question) else None)
            for name, e in EXERCISES.items()
        }
    )
    files = {folder / progress.FILE_NAME: progress.serialise(key)}
    for path in lessons.notebook_paths():
        notebook, _ = solved(path)
        refresh(notebook, key)
        files[folder / path.name] = json.dumps(notebook, indent=1, ensure_ascii=False).encode()
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            raise ValueError(f"{path} may be someone's work. Name a new folder for the answer key.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        path.write_bytes(content)
