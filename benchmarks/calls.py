"""Everything that users call, each beside a baseline."""

import contextlib
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks import cells, first_paint, tables
from benchmarks.lab import course_command
from benchmarks.redraw import redraw
from benchmarks.table import Row, median_seconds
from course_utils import check, convergence, regression
from course_utils.engine.code import Code
from course_utils.lessons import EXERCISES

# Edits that turn a solution into a wrong answer. The last matches no mistake, so all are tried.
_BUGS = ((" / 2", ""), ("+ b", "- b"), (" * x))", "))"), ("- alpha", "+ alpha"), ("(x", "(1.1 * x"))


def _answers(exercise: Code) -> Iterator[Any]:
    body = exercise.body
    for edited in dict.fromkeys([body, *(body.replace(*bug) for bug in _BUGS)]):
        names: dict[str, Any] = vars(convergence) | vars(regression)
        exec(exercise.header + edited, names)
        yield names[exercise.id]


def _checks(baseline: float) -> Iterator[Row]:
    times = {
        exercise.id: [median_seconds(partial(check, exercise.id, a)) for a in _answers(exercise)]
        for exercise in EXERCISES.values()
        if isinstance(exercise, Code)
    }
    every = [seconds for each in times.values() for seconds in each]
    yield Row(
        f"check, median of {len(every)} answers",
        statistics.median(every),
        "a redraw",
        baseline,
        0.2,
    )
    name = max(times, key=lambda name: max(times[name]))
    yield Row(f"check, slowest answer ({name})", max(every), "a redraw", baseline, None)
    wrong = check("compute_cost", lambda x, y, w, b: 2 * (w * x + b - y).var())
    yield Row(
        "showing feedback with a picture",
        median_seconds(wrong._repr_html_),
        "a redraw",
        baseline,
        3,
    )


def _seconds(*command: str, repeats: int = 5) -> float:
    return median_seconds(lambda: subprocess.run(command, check=True, capture_output=True), repeats)


def _commands() -> Iterator[Row]:
    course = course_command()
    numpy = _seconds(sys.executable, "-c", "import numpy", repeats=9)

    def row(name: str, seconds: float, goal: float | None = None) -> Row:
        return Row(f"`{name}`", seconds, "`import numpy`", numpy, goal)

    yield row("import course_utils", _seconds(sys.executable, "-c", "import course_utils"), 1.5)
    yield row("course --help", _seconds(course, "--help"), 3)
    for line in ("start --no-launch", "solutions class/key", "progress class/key", "build --check"):
        yield row(f"course {line}", _seconds(course, *line.split()))
    for line in ("submit class/key", "export nbgrader export", "verify 03", "verify"):
        yield row(f"course {line}", _seconds(course, *line.split(), repeats=1))
    for size in (1, 50):
        for student in range(size):
            shutil.copytree(
                "class/key", f"class-{size}/{student}", ignore=shutil.ignore_patterns("*.zip")
            )
        seconds = _seconds(course, "grade", f"class-{size}", "--out", f"out-{size}", repeats=1)
        yield row(f"course grade, class of {size}", seconds)


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        baseline = median_seconds(redraw, 15)
        return [
            *_checks(baseline),
            *_commands(),
            *cells.rows(baseline),
            *first_paint.rows(),
            *tables.measure(),
        ]
