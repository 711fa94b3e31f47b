"""`course verify`: nbval over copies of the lessons, unanswered and then solved."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from course_utils.learner import built as lessons
from course_utils.learner import progress
from course_utils.teaching.build import authoring_folder, stale
from course_utils.teaching.solutions import solved

_GRADED_CALL = re.compile(r"""^(ask|check|summary)\(["'].*\)""", re.MULTILINE)

# Pictures differ by a pixel between versions of matplotlib. Their alternative text is compared.
_SANITISE = r"""[pictures]
regex: data:image/[a-z+]+;base64,[A-Za-z0-9+/=]+
replace: PICTURE

[addresses]
regex: 0x[0-9a-fA-F]+
replace: ADDRESS
"""


def _demanding(path: Path) -> str:
    """The solved lesson, in which an exercise that does not pass raises in its own cell."""
    notebook, cells = solved(path)
    for cell in cells:
        cell["source"] = _GRADED_CALL.sub(
            r"from course_utils.teaching.demand import must_pass\nmust_pass(\g<0>)", cell["source"]
        )
        cell["metadata"].setdefault("tags", []).append("nbval-ignore-output")
    return json.dumps(notebook)


def _chosen(folder: Path, names: Sequence[str]) -> list[Path]:
    paths = lessons.notebook_paths(folder)
    for name in names or [""]:
        if not any(path.name.startswith(name) for path in paths):
            raise ValueError(f"There is no lesson {name}*.ipynb in {folder}.")
    return [path for path in paths if path.name.startswith(tuple(names) or "")]


def _lay_out(folder: Path, paths: list[Path], work: Path) -> None:
    # An edited lesson may read a file that lies beside it.
    leave = shutil.ignore_patterns("*.ipynb", "source", ".*", f"{progress.FILE_NAME}*")
    for run in ("unanswered", "solved"):
        shutil.copytree(folder, work / run, ignore=leave, copy_function=shutil.copyfile)
        (work / run).chmod(0o700)
    for path in paths:
        _, cells = lessons.read_lesson(path)
        if any(cell["source"] and cell["execution_count"] is None for cell in cells):
            # nbval would pass such a cell without comparing anything.
            raise ValueError(f"{path.name} has cells that were never run. Run `course build`.")
        shutil.copyfile(path, work / "unanswered" / path.name)
        (work / "solved" / path.name).write_text(_demanding(path), "utf-8")
    (work / "sanitise.cfg").write_text(_SANITISE, "utf-8")
    (work / "pytest.ini").write_text("[pytest]\njunit_suite_name = course verify\n", "utf-8")


def verify(names: Sequence[str] = (), folder: Path | None = None, junit: Path | None = None) -> int:
    """Run the named lessons, or all of them. Returns 0 only if every cell passes."""
    folder = folder or authoring_folder()
    paths = _chosen(folder, names)
    if behind := stale(folder):
        print(f"Not built from their source, and checked as they are: {', '.join(behind)}")
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        _lay_out(folder, paths, work)
        command = [
            *(sys.executable, "-m", "pytest", "unanswered", "solved", "-rf"),
            *("--nbval", "--nbval-current-env", "--nbval-cell-timeout=120"),
            *("--nbval-sanitize-with=sanitise.cfg", "-p", "course_utils.teaching.nbval_plugin"),
            *([f"--junitxml={junit.resolve()}"] if junit else []),
        ]
        sys.stdout.flush()
        return subprocess.run(command, cwd=work, check=False).returncode
