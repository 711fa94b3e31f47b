"""What happens to damaged work, and to bad arguments."""

import json
import os
import zipfile

import pytest

from course_utils.cli import main
from course_utils.engine.questions import Question
from course_utils.learner import progress
from course_utils.lessons import find_lesson
from course_utils.scoring.files import MAX_BYTES
from tests.grading.classroom import (
    FULL,
    NO_HALF,
    STUB,
    as_bytes,
    feedback,
    grade,
    read_table,
    with_cells,
    write_files,
    zipped,
)


@pytest.mark.usefixtures("sandbox")
def test_what_cannot_be_graded_needs_review_with_the_reason(solved, tmp_path, capsys):
    nested = as_bytes(solved)
    for depth in range(5):
        nested = zipped({"inner.zip" if depth else "x.ipynb": nested})
    cases = {
        "cut.ipynb": (json.dumps(solved)[:2000], "cut short"),
        "empty.ipynb": ("", "cut short"),
        "list.ipynb": ("[1]", "not in the form"),
        "deep.ipynb": ("[" * 100_000, "damaged"),
        "other.ipynb": ({"cells": []}, "no notebook of the lessons"),
        "essay.pdf": ("%PDF", "no notebook"),
        "torn.zip": (zipped({"x.ipynb": solved})[:-40], "cannot be read"),
        "bomb.zip": (zipped({"x.ipynb": solved, "x.bin": bytes(MAX_BYTES + 1)}), "too big"),
        "crowd.zip": (zipped({f"{n}.txt": "" for n in range(2001)}), "too big"),
        "up.zip": (zipped({"x.ipynb": solved, "../../x.py": ""}), "leads outside"),
        "absolute.zip": (zipped({"x.ipynb": solved, f"{tmp_path}/x.py": ""}), "leads outside"),
        "windows.zip": (zipped({"x.ipynb": solved, "..\\x.py": ""}), "leads outside"),
        "nested.zip": (nested, "too many archives"),
        "sheet.zip": (zipped({"x.ipynb": solved, progress.FILE_NAME: "{"}), progress.FILE_NAME),
    }
    folder = write_files(tmp_path / "class", {name: case[0] for name, case in cases.items()})
    write_files(folder, {"fine.ipynb": solved})
    (folder / "nothing").mkdir()
    (folder / "link.ipynb").symlink_to(folder / "fine.ipynb")
    os.mkfifo(folder / "pipe.ipynb")
    reasons = {name.removesuffix(".zip").removesuffix(".ipynb"): c[1] for name, c in cases.items()}
    reasons |= {"nothing": "no notebook", "link": "is a link", "pipe": "is a link"}

    grades = grade(folder, tmp_path / "out", "--lessons", "03")

    assert grades.pop("fine")["total"] == str(FULL)
    assert set(grades) == set(reasons)
    details, printed = read_table(tmp_path / "out" / "submissions.csv"), capsys.readouterr().out
    for name, reason in reasons.items():
        assert (grades[name]["status"], grades[name]["total"]) == ("needs_review", "")
        assert reason in details[name]["reason"]
        assert details[name]["reason"] in printed
        assert reason in feedback(tmp_path / "out", name)
    assert not list(tmp_path.rglob("x.py"))


@pytest.mark.usefixtures("sandbox")
def test_stored_scores_count_for_nothing_and_the_progress_file_beats_the_notebook(solved, tmp_path):
    exercises = find_lesson("03").exercises
    claim = {"status": "passed", "answer": "-12345", "mistakes": [], "hints": 0}
    sheet = {"version": progress.VERSION, "exercises": {each.id: claim for each in exercises}}
    files = {"a/03_cost.ipynb": with_cells(solved, NO_HALF), f"a/{progress.FILE_NAME}": sheet}
    files["bare.ipynb"] = with_cells(solved, NO_HALF)
    grades = grade(write_files(tmp_path / "class", files), tmp_path / "out", "--lessons", "03")
    assert grades["a"]["compute_cost"] == "0"
    for question in (each.id for each in exercises if isinstance(each, Question)):
        assert (grades["a"][question], grades["bare"][question]) == ("0", "1")


@pytest.mark.usefixtures("sandbox")
def test_what_submit_makes_is_graded_and_the_newest_counts(key, solved, tmp_path, capsys):
    mine = write_files(
        tmp_path / "mine", {path.name: path.read_bytes() for path in key.glob("[!.]*")}
    )
    write_files(mine, {"mine.py": "", "private.csv": "", ".ipynb_checkpoints/old.ipynb": ""})
    write_files(tmp_path / "class", {"b_2_7_x.ipynb": solved})
    assert main(["submit", str(mine), "--out", str(tmp_path / "class/a_1_8_z.zip")]) == 0
    assert "unanswered" not in capsys.readouterr().out

    write_files(mine, {"03_cost.ipynb": with_cells(solved, STUB)})
    assert main(["submit", str(mine)]) == 0
    assert "compute_cost: not in the saved notebook" in capsys.readouterr().out
    (archive,) = mine.glob("*.zip")
    with zipfile.ZipFile(archive) as packed:
        others = {name for name in packed.namelist() if not name[0].isdigit()}
    assert others == {"mine.py", progress.FILE_NAME}

    archive.rename(tmp_path / "class/a_1_9_b.zip")
    row = grade(tmp_path / "class", tmp_path / "out")["a (1)"]
    assert (row["compute_cost"], int(row["max"]) - int(row["total"])) == ("0", 1)


def test_submit_lists_what_is_unanswered(tmp_path, capsys):
    assert main(["submit", str(tmp_path)]) == 1
    assert "no notebooks" in capsys.readouterr().err
    assert main(["start", str(tmp_path), "--no-launch"]) == 0
    assert main(["submit", str(tmp_path)]) == 0
    printed = capsys.readouterr().out
    for exercise in find_lesson("03").exercises:
        assert f"{exercise.id}: unanswered" in printed
    write_files(tmp_path, {"03_cost.ipynb": "{"})
    assert main(["submit", str(tmp_path)]) == 1
    assert "03_cost.ipynb cannot be handed in" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing", "--out", "out"], "no folder or file"),
        (["empty", "--out", "out"], "no submissions"),
        (["class/a/x.txt", "--out", "out"], "not a folder, a notebook or a whole zip"),
        (["class", "--out", "class"], "among the submissions"),
        (["class", "--out", "class/a"], "among the submissions"),
        (["class", "--out", "class/a/x.txt"], "must be a folder"),
        (["class", "--out", "out", "--lessons", "03_cots"], 'Did you mean "03_cost"'),
        (["class", "--out", "out", "--jobs", "0"], "--jobs"),
        (["class", "--out", "out", "--seed", "-1"], "--seed"),
        (["class", "--out", "out", "--due", "2027-01-05"], "only a Blackboard download"),
        (["class", "--out", "out", "--worksheet", "class/a/x.txt"], "no column 'Identifier'"),
    ],
)
def test_bad_arguments_get_a_reason(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write_files(tmp_path, {"class/a/x.txt": "text"}))
    (tmp_path / "empty").mkdir()
    assert main(["grade", *arguments]) == 1
    assert message in capsys.readouterr().err
