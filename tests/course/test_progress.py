import json
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from course_utils import ask, check, summary
from course_utils.cli import main
from course_utils.display import outputs
from course_utils.learner import built as lessons
from course_utils.learner import progress
from course_utils.learner.server import _before_save
from course_utils.lessons import EXERCISES

VERSION_1 = {
    "version": 1,
    "exercises": {
        "cost_by_hand": {
            "status": "passed",
            "answer": "3/2",
            "mistakes": ["missing-half"],
            "hints": 1,
        },
        "from_another_edition": {"status": "failed", "answer": None, "mistakes": [], "hints": 0},
    },
}


def stored(folder):
    return json.loads((folder / progress.FILE_NAME).read_bytes())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_whole(folder, capsys, encoding):
    (folder / progress.FILE_NAME).write_text(json.dumps(VERSION_1), encoding)
    check("grid_size", "60")
    assert VERSION_1["exercises"].items() <= stored(folder)["exercises"].items()
    assert main(["progress", str(folder)]) == 0
    assert "03_cost                         1 of 9" in capsys.readouterr().out


def test_mistakes_are_kept_after_the_answer_is_put_right(folder):
    for answer in ("3", "3", "1.5"):
        check("cost_by_hand", answer)
    assert progress.read(folder)["cost_by_hand"] == progress.Entry(
        "passed", "1.5", ("missing-half",)
    )


def test_running_a_stub_again_keeps_the_score(folder):
    check("predict", lambda x, w, b: w * x + b)
    assert check("predict", lambda x, w, b: ...).status == "not_attempted"
    assert summary("02_model").score == 1


def test_lessons_that_save_at_once_keep_each_others_records(folder):
    script = (
        "import sys, pathlib; from course_utils.learner import progress as p\n"
        "for n in range(40):\n"
        "    p.update(pathlib.Path(), {f'{sys.argv[1]}{n}': lambda entry: p.Entry('passed')})"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert len(stored(folder)["exercises"]) == 120


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"version": 1, "exer',
        b"[]",
        b"\xff\xfe\x00",
        b'{"version": 1, "exercises": {"a": 1}}',
    ],
)
def test_a_damaged_file_is_set_aside_with_a_message(folder, damage):
    for number in (1, 2):
        (folder / progress.FILE_NAME).write_bytes(damage)
        kept = f"{progress.FILE_NAME}.damaged-{number}"
        assert kept in check("cost_by_hand", "1.5").message
        assert (folder / kept).read_bytes() == damage
    assert progress.read(folder)["cost_by_hand"].status == "passed"


def test_a_file_from_a_later_release_is_left_alone(folder):
    (folder / progress.FILE_NAME).write_text('{"version": 2}')
    assert "Nothing is being saved" in check("cost_by_hand", "1.5").message
    assert stored(folder) == {"version": 2}


def test_a_failed_write_is_reported_and_loses_nothing(folder, monkeypatch):
    check("grid_size", "1e6")

    def refuse(self, target):
        raise PermissionError("read-only")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        assert "Nothing is being saved" in check("cost_by_hand", "1.5").message
        assert list(stored(folder)["exercises"]) == ["grid_size"]
        assert summary("03_cost").score == 2
    assert "saved" not in check("drop_the_half", "same_line").message
    assert len(stored(folder)["exercises"]) == 3


def test_a_read_only_folder_says_so_before_any_answer(folder, monkeypatch):
    monkeypatch.setattr(progress.os, "access", lambda path, mode: False)  # Root can always write.
    assert "Nothing is being saved" in ask("grid_size")._feedback.value
    assert "Nothing is being saved" in repr(summary("03_cost"))


def test_saving_a_notebook_drops_live_views_and_embeds_later_answers(folder):
    notebook = nbformat.read(lessons.notebook_folder() / "03_cost.ipynb", 4)
    for data in outputs.marked_outputs(notebook):
        data[outputs.LIVE_VIEW] = {"model_id": "gone"}
    foreign = {"output_type": "display_data", "data": {outputs.LIVE_VIEW: {"model_id": "theirs"}}}
    notebook.cells.append({"outputs": [foreign]})
    manager = type("Manager", (), {"root_dir": str(folder.parent)})
    for answer in ("3", "1.5"):
        check("cost_by_hand", answer)
        _before_save({"type": "notebook", "content": notebook}, f"/{folder.name}/a.ipynb", manager)
    text = json.dumps(notebook, ensure_ascii=False)
    assert "gone" not in text
    assert "theirs" in text
    assert outputs.embedded_answers(notebook) == {"cost_by_hand": "1.5"}
    assert text.count("Your saved answer") == 1
    assert EXERCISES["cost_by_hand"].describe("1.5") in text
