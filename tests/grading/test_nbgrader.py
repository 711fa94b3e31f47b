"""The exported assignment, taken through the real nbgrader."""

import json
import os
import subprocess
import sys
import sysconfig

import pytest

from course_utils.cli import main
from course_utils.engine.code import Code
from course_utils.lessons import EXERCISES
from tests.grading.classroom import NO_HALF, read_table, write_files

CODE = [exercise for exercise in EXERCISES.values() if isinstance(exercise, Code)]


def test_nbgrader_releases_and_grades_the_export(tmp_path, monkeypatch):
    pytest.importorskip("nbgrader")
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)  # For alembic.

    def nbgrader(*arguments):
        subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=tmp_path, check=True)

    assert main(["export", "nbgrader", str(tmp_path)]) == 0
    nbgrader("generate_assignment", "first-descent")
    released = {path.name: path.read_text("utf-8") for path in tmp_path.glob("release/*/*.ipynb")}
    assert "".join(released.values()).count("YOUR CODE HERE") == len(CODE)

    def answered(name, answers):
        notebook = json.loads(released[name])
        for cell in notebook["cells"]:
            cell_id = cell["metadata"].get("nbgrader", {}).get("grade_id", "")
            cell["source"] = answers.get(cell_id, cell["source"])
        return notebook

    key = {f"answer_{exercise.id}": exercise.solution for exercise in CODE}
    files = {f"key/first-descent/{name}": answered(name, key) for name in released}
    for student, answer in {"wrong": NO_HALF, "blank": None}.items():
        answers = {"answer_compute_cost": answer} if answer else {}
        files[f"{student}/first-descent/03_cost.ipynb"] = answered("03_cost.ipynb", answers)
    write_files(tmp_path / "submitted", files)
    nbgrader("autograde", "first-descent")
    nbgrader("export")

    rows = read_table(tmp_path / "grades.csv", "student_id")
    scores = {student: float(row["score"]) for student, row in rows.items()}
    assert scores == {"key": len(CODE), "wrong": 0, "blank": 0}


def test_an_edited_export_is_not_overwritten(tmp_path, capsys):
    arguments = ["export", "nbgrader", str(tmp_path), "--lessons", "03"]
    assert main(arguments) == main(arguments) == 0
    (notebook,) = tmp_path.rglob("*.ipynb")
    notebook.write_text("edited")
    assert main(arguments) == 1
    assert "is there already" in capsys.readouterr().err
    assert notebook.read_text() == "edited"
