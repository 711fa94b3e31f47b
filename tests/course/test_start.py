import json
import os
import sys

import psutil
import pytest

from benchmarks import lab
from course_utils.cli import main
from course_utils.display import outputs
from course_utils.engine.questions import Question
from course_utils.learner import progress
from course_utils.learner import start as workspace
from course_utils.lessons import EXERCISES, LESSONS


def test_start_fills_gaps_and_never_overwrites(folder, capsys):
    assert main(["start", "--no-launch"]) == 0
    course = folder / "my-course"
    assert sorted(path.stem for path in course.iterdir()) == [lesson.id for lesson in LESSONS]
    (course / "02_model.ipynb").write_text("my work, not even JSON")
    (course / "03_cost.ipynb").unlink()
    assert main(["start", "--no-launch"]) == 0
    assert (course / "02_model.ipynb").read_text() == "my work, not even JSON"
    assert (course / "03_cost.ipynb").exists()
    assert "newer" not in capsys.readouterr().out


def test_start_names_the_lessons_that_have_a_newer_version(folder, capsys):
    main(["start", str(folder), "--no-launch"])
    path = folder / "03_cost.ipynb"
    old = json.loads(path.read_bytes())
    old["metadata"][workspace.EDITION] = "earlier"
    path.write_text(json.dumps(old))
    main(["start", str(folder), "--no-launch"])
    assert "newer version of: 03_cost.ipynb." in capsys.readouterr().out
    assert json.loads(path.read_bytes()) == old
    path.rename(folder / "old_03_cost.ipynb")
    main(["start", str(folder), "--no-launch"])
    assert "newer" not in capsys.readouterr().out
    assert path.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="There, a launcher stands before the command.")
def test_the_command_is_the_server_and_keeps_its_token_and_loopback(tmp_path):
    with lab.launch(tmp_path):
        (record,) = (tmp_path / "runtime").glob("jpserver-*.json")
        server = json.loads(record.read_bytes())
        process = psutil.Process(server["pid"])
        assert process.ppid() == os.getpid()  # So stopping the command leaves no server behind.
        listening = {c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"}
        assert listening in ({"127.0.0.1"}, {"127.0.0.1", "::1"})
        assert len(server["token"]) >= 32


def test_bad_folders_get_a_message(folder, capsys):
    (folder / "file").touch()
    assert main(["start", "file", "--no-launch"]) == 1
    assert "cannot be copied to file" in capsys.readouterr().err
    assert main(["progress", "nowhere"]) == 1
    assert "no folder nowhere" in capsys.readouterr().err


def test_the_answer_key_has_every_answer_in_both_places(folder):
    assert main(["solutions", "key"]) == 0
    answers = {name: e.model_answer for name, e in EXERCISES.items() if isinstance(e, Question)}
    embedded = {}
    for path in (folder / "key").glob("*.ipynb"):
        assert "Replace the dots" not in path.read_text("utf-8")
        embedded |= outputs.embedded_answers(json.loads(path.read_bytes()))
    assert embedded == progress.read(folder / "key").answers == answers


def test_the_answer_key_never_overwrites_work(folder, capsys):
    main(["start", "mine", "--no-launch"])
    before = {path: path.read_bytes() for path in (folder / "mine").iterdir()}
    assert main(["solutions", "mine"]) == 1
    assert {path: path.read_bytes() for path in (folder / "mine").iterdir()} == before
