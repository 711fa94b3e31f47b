"""`course export nbgrader`: the lessons as the source of an nbgrader assignment."""

import json
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from course_utils.engine.code import Code
from course_utils.engine.exercise import Lesson
from course_utils.learner.built import notebook_folder, read_lesson
from course_utils.lessons import LESSONS, find_lesson

# nbgrader gives a test cell its points unless it raises.
_TEST = """\
result = check("{name}", {name})
display(result)
assert result.status == "passed", result.message"""


def _metadata(cell_id: str, *, solution: bool) -> dict[str, Any]:
    flags = {"solution": solution, "grade": not solution, "locked": not solution, "task": False}
    points = {} if solution else {"points": 1}
    return {"schema_version": 3, "grade_id": cell_id, **flags, **points}


def _marked_solution(exercise: Code) -> str:
    region = f"### BEGIN SOLUTION\n{textwrap.dedent(exercise.body)}\n### END SOLUTION"
    return exercise.header + textwrap.indent(region, "    ")


def _assignment_notebook(lesson: Lesson, exercises: Sequence[Code]) -> dict[str, Any]:
    path = notebook_folder() / f"{lesson.id}.ipynb"
    notebook, cells = read_lesson(path)
    for cell in cells:
        cell.update(outputs=[], execution_count=None)

    def cell_starting(pattern: str) -> dict[str, Any]:
        for cell in cells:
            if re.match(pattern, cell["source"]):
                return cell
        raise ValueError(f"{path} has no cell that starts with {pattern}. Run `course build`.")

    for exercise in exercises:
        name = exercise.id
        answer, test = cell_starting(rf"def {name}\("), cell_starting(rf'check\("{name}"')
        answer["source"], test["source"] = _marked_solution(exercise), _TEST.format(name=name)
        answer["metadata"]["nbgrader"] = _metadata(f"answer_{name}", solution=True)
        test["metadata"]["nbgrader"] = _metadata(name, solution=False)
    return notebook


def export_nbgrader(folder: Path, lessons: Sequence[str], assignment: str) -> Path:
    """Write the lessons that have code exercises to `source/<assignment>` in a course folder."""
    if not re.fullmatch(r"\w[\w.-]*", assignment):
        raise ValueError(f"Use only letters, digits, - and _ in an assignment's name: {assignment}")
    source = folder / "source" / assignment
    notebooks = {
        source / f"{lesson.id}.ipynb": _assignment_notebook(lesson, exercises)
        for lesson in [find_lesson(name) for name in lessons] or LESSONS
        if (exercises := [each for each in lesson.exercises if isinstance(each, Code)])
    }
    if not notebooks:
        raise ValueError("These lessons have no code exercises, and nbgrader grades only those.")
    texts = {path: json.dumps(notebook, indent=1) + "\n" for path, notebook in notebooks.items()}
    for path, text in texts.items():
        if path.exists() and path.read_text("utf-8") != text:
            raise ValueError(f"{path} is there already, and differs. Move it away first.")
    source.mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        path.write_text(text, "utf-8")
    return source
