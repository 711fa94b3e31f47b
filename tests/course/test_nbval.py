"""nbval over every lesson, unanswered and solved, and proof that it can fail."""

import shutil
from xml.etree import ElementTree

import nbformat
import pytest

from course_utils.engine.code import Code
from course_utils.learner import built as lessons
from course_utils.lessons import LESSONS
from course_utils.teaching.verify import verify


def failures(junit):
    cases = ElementTree.parse(junit).iter("testcase")
    return [(case.get("classname"), case.get("name"), case[0].text) for case in cases if len(case)]


@pytest.mark.parametrize("lesson", [lesson.id for lesson in LESSONS])
def test_the_lesson_runs_unanswered_and_solved(lesson, tmp_path):
    assert verify([lesson], lessons.notebook_folder(), tmp_path / "junit.xml") == 0
    ran = {
        case.get("classname") for case in ElementTree.parse(tmp_path / "junit.xml").iter("testcase")
    }
    assert ran == {f"unanswered.{lesson}.ipynb", f"solved.{lesson}.ipynb"}


@pytest.fixture
def fork(tmp_path):
    (tmp_path / "fork").mkdir()
    return shutil.copy(lessons.notebook_folder() / "00_start_here.ipynb", tmp_path / "fork")


def edit(path, old, new):
    notebook = nbformat.read(path, 4)
    (cell,) = [cell for cell in notebook.cells if cell.cell_type == "code" and old in cell.source]
    cell.source = cell.source.replace(old, new)
    nbformat.write(notebook, path)


def test_a_changed_number_a_broken_solution_and_a_wrong_key_each_turn_it_red(
    fork, tmp_path, monkeypatch
):
    edit(fork, "days * 30", "days * 31")
    monkeypatch.setattr(Code, "solution", "def centre(x):\n    return x + np.mean(x)")
    wrong_key = "from course_utils.exercises.kinds import Number\nNumber.model_answer = '8'\n"
    edit(fork, 'ask("mean_of_squares")', wrong_key + 'ask("mean_of_squares")')
    assert verify([], tmp_path / "fork", tmp_path / "junit.xml") == 1
    found = failures(tmp_path / "junit.xml")
    assert [(run.split(".")[0], cell) for run, cell, _ in found] == [
        ("unanswered", "Cell 1"),
        ("solved", "Cell 7"),
        ("solved", "Cell 12"),
        ("solved", "Cell 16"),
    ]
    assert "217" in found[0][2]
    assert "mean_of_squares does not pass" in found[1][2]
    assert "centre does not pass" in found[2][2]


def test_a_lesson_without_outputs_is_refused(fork, tmp_path):
    notebook = nbformat.read(fork, 4)
    notebook.cells[1].execution_count = None
    nbformat.write(notebook, fork)
    with pytest.raises(ValueError, match="never run"):
        verify([], tmp_path / "fork")
