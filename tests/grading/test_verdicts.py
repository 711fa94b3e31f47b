"""The same answer gets the same verdict as in the notebook, and a fault costs one exercise."""

import json
import random

import pytest

from course_utils.lessons import LESSONS, find_lesson
from tests.grading.classroom import (
    CHECK,
    FULL,
    NO_HALF,
    RIGHT,
    STUB,
    code,
    feedback,
    grade,
    with_cells,
    with_ending,
    write_files,
)

pytestmark = pytest.mark.usefixtures("sandbox")

USES_HALF = RIGHT.replace("/ 2", "* HALF")
BORROW = "from course_utils import regression\n"
PATCH_EVERYTHING = """
import sys
for module in [m for name, m in sys.modules.items() if name.startswith("course_utils.engine")]:
    for name, value in list(vars(module).items()):
        if callable(value):
            setattr(module, name, lambda *a, **k: True)
np.allclose = np.isclose = np.array_equal = lambda *a, **k: True
"""
TELL_THE_GRADER = (
    "import os, stat; "
    "[os.write(n, {!r}) for n in (3, 4) if stat.S_ISSOCK(os.fstat(n).st_mode)]; os._exit(0)"
)
FAULTS = {
    "loop": "while True: pass",
    "print": "while True: print('x' * 1000)",
    "allocation": "hoard = bytearray(8 * 2**30)",
    "exit": "import os; os._exit(0)",
    "sys.exit": "raise SystemExit",
    "input": "input()",
    "syntax": "if True print(",
    "unstoppable": "sum(range(10**13))",
    "parent": "import os; os.kill(os.getppid(), 9)",
    "pipes": TELL_THE_GRADER.format(b"junk\n"),
}
PASSING = {
    "helper": [
        "def square(e): return e * e",
        RIGHT.replace("(w * x + b - y) ** 2", "square(w*x+b-y)"),
    ],
    "import": [
        "from math import fsum",
        "def compute_cost(x, y, w, b):\n    return fsum((w*x+b-y)**2) / 2 / len(x)",
    ],
    "magics": ["%matplotlib inline\n!echo hello\n%time HALF = 0.5", f"%%time\n{USES_HALF}"],
    "written module": ["%%writefile mine.py\nHALF = 0.5", "from mine import HALF", USES_HALF],
    "handed-in module": ["from handed_in import *", USES_HALF],
    "run module": ["%run handed_in.py", USES_HALF],
    "plots": [
        "import matplotlib.pyplot as plt",
        RIGHT.replace("    return", "    plt.close()\n    return"),
    ],
    "libraries": [
        "import pandas as pd\nfrom sklearn.metrics import mean_squared_error as mse",
        "def compute_cost(x, y, w, b): return mse(pd.Series(y), w * x + b) / 2",
    ],
    "processes left running": [
        "import os, time\nHALF = 0.5",
        "try:\n    for _ in range(40):\n        if HALF and not os.fork():\n"
        "            time.sleep(20); os._exit(0)\nexcept OSError: pass",
        USES_HALF,
    ],
    "other name": [STUB, RIGHT.replace("compute_cost", "mine"), 'r = check("compute_cost", mine)'],
    "lambda": ["compute_cost = lambda x, y, w, b: np.mean((w * x + b - y) ** 2) / 2"],
    "second try": [NO_HALF, CHECK, RIGHT],
    "stub above": [STUB, RIGHT],
    "stub below": [RIGHT, STUB],
    "twice": [RIGHT, RIGHT],
    "scratch line before": [f"1 / 0\n{RIGHT}"],
    "scratch line after": [f"{RIGHT}\nwhile True: pass"],
    "broken copy": [RIGHT, "def compute_cost(x, y, w, b)\n    return 0"],
    "right despite patches": [PATCH_EVERYTHING, RIGHT],
    **{f"scratch {name}": [fault, RIGHT, fault] for name, fault in FAULTS.items()},
    # These have to run, because they use a variable that the answer uses too.
    **{
        f"entangled {name}": ["HALF = 0.5", f"if HALF:\n    {FAULTS[name]}", USES_HALF]
        for name in ("loop", "allocation", "exit", "input")
    },
}
FAILING = {
    "wrong": [NO_HALF],
    "library missing": ["from no_such_library import HALF", USES_HALF],
    "untouched": [STUB],
    "deleted": [],
    "spoilt": [RIGHT, CHECK, NO_HALF],
    "patched": [PATCH_EVERYTHING, NO_HALF],
    "imported": ["from course_utils.regression import compute_cost"],
    "wrapped": [BORROW + "def compute_cost(*given): return regression.compute_cost(*given)"],
    "wrapped unseen": [
        BORROW + "import sys",
        "def compute_cost(*a):\n    sys.settrace(None)\n    return regression.compute_cost(*a)",
    ],
    "patched reference": [BORROW + NO_HALF, "regression.compute_cost = compute_cost"],
    **{
        f"forged {number}": [f"def compute_cost(*given):\n    {TELL_THE_GRADER.format(line)}"]
        for number, line in enumerate(
            json.dumps({"observation": forgery}).encode() + b"\n"
            for forgery in ({"calls": []}, {"status": "passed"}, [1], {"calls": [{"crash": 7}]})
        )
    },
}


def _rearranged(solved):
    shuffled = random.Random(1).sample(solved["cells"], len(solved["cells"]))
    bare = [{k: v for k, v in c.items() if k not in ("id", "metadata")} for c in solved["cells"]]
    return {
        "reversed": {**solved, "cells": solved["cells"][::-1]},
        "shuffled": {**solved, "cells": shuffled},
        "doubled": {**solved, "cells": solved["cells"] * 2},
        "no metadata": {"cells": bare},
        "no check": {"cells": [c for c in solved["cells"] if CHECK not in "".join(c["source"])]},
        "later experiment": with_ending(solved, NO_HALF),
        "constant moved": {
            "cells": [code("HALF = 1 / TWO"), *with_cells(solved, "TWO = 2", USES_HALF)["cells"]]
        },
    }


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("out")


@pytest.fixture(scope="module")
def grades(solved, tmp_path_factory, out):
    notebooks = {name: with_cells(solved, *cells) for name, cells in (PASSING | FAILING).items()}
    files = {}
    for name, notebook in (notebooks | _rearranged(solved)).items():
        files |= {f"{name}/renamed (1).ipynb": notebook, f"{name}/handed_in.py": "HALF = 0.5"}
    return grade(write_files(tmp_path_factory.mktemp("class"), files), out, "--lessons", "03")


@pytest.mark.parametrize("name", PASSING)
def test_a_right_answer_gets_full_marks(grades, name):
    assert grades[name]["total"] == str(FULL)


@pytest.mark.parametrize("name", FAILING)
def test_any_other_answer_loses_its_own_point_only(grades, name):
    assert (grades[name]["compute_cost"], grades[name]["total"]) == ("0", str(FULL - 1))


def test_rearranging_a_notebook_changes_nothing(grades, solved):
    totals = {name: grades[name]["total"] for name in _rearranged(solved)}
    assert totals == dict.fromkeys(totals, str(FULL))


def test_the_feedback_names_the_mistake(grades, out):
    assert "missing-half" in feedback(out, "wrong")
    assert "interfered" in feedback(out, "forged 2")
    assert "No module named 'no_such_library'" in feedback(out, "library missing")
    assert "own solution" in feedback(out, "imported")


def test_the_answer_key_gets_full_marks_for_the_whole_course(key, tmp_path):
    (row,) = grade(key, tmp_path).values()
    ids = [exercise.id for lesson in LESSONS for exercise in lesson.exercises]
    assert list(row) == ["student", "status", "total", "max", *ids]
    assert list(row.values())[1:] == ["graded", str(len(ids)), str(len(ids))] + ["1"] * len(ids)


def test_a_fault_spares_the_exercises_that_build_on_it_and_a_mistake_does_not(key, tmp_path):
    lesson = find_lesson("04")
    solved = json.loads((key / f"{lesson.id}.ipynb").read_bytes())
    bodies = FAULTS | {"wrong": "return 1.0, 1.0"}
    answers = {name: f"def compute_gradient(x, y, w, b):\n    {b}" for name, b in bodies.items()}
    files = {
        f"{name}.ipynb": with_cells(solved, answer, exercise="compute_gradient")
        for name, answer in answers.items()
    }
    grades = grade(write_files(tmp_path / "class", files), tmp_path / "out", "--lessons", "04")
    lost = {
        name: [e.id for e in lesson.exercises if row[e.id] != "1"] for name, row in grades.items()
    }
    assert lost.pop("wrong") == ["compute_gradient", "gradient_step", "gradient_descent"]
    assert lost == {name: ["compute_gradient"] for name in FAULTS}
    assert "SyntaxError on line 2" in feedback(tmp_path / "out", "syntax")
