"""Reading a notebook's code: IPython's syntax, and what an answer depends on."""

import ast

import pytest
from IPython.core.interactiveshell import InteractiveShell

from course_utils.teaching.grading.inside.cells import read_cells
from course_utils.teaching.grading.inside.needs import effects_of, needed

CELLS = [
    "%time a = 5",
    "a = %time 2 + 3",
    "%%time\na = 5",
    "\n%%capture\n%time a = 5",
    "%%timeit -n1 -r1\na = 5",
    "%timeit -n1 -r1 a = 5",
    "!echo hello\na = 5",
    "!echo one \\\n  two\na = 5",
    "files = !echo hello\na = 5",
    "%precision 3\na = 5",
    "if True:\n    %precision 3\n    a = 5",
    "a = (17\n% 12)",
    'a = """\n%time\n!ls\n"""',
    "len?\na = 5",
    "  a = 2\n  a += 3",
    ">>> a = 2\n>>> if a:\n...     a = 5",
    "%%writefile numbers_of_mine.py\na = 5",
    "a = 5\nb = (",
    "a = 5\ndef f():\n    pass\nreturn 1",
]


@pytest.mark.parametrize("cell", CELLS)
def test_a_cell_binds_what_it_binds_in_ipython(cell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    namespace = {}
    for statement in read_cells([cell])[0]:
        exec(compile(ast.Module([statement.node], []), "", "exec"), namespace)
    shell = InteractiveShell.instance()
    try:
        shell.run_cell(cell)
        in_ipython = None if "return 1" in cell else shell.user_ns.get("a")
    finally:
        shell.restore_sys_module_state()
        InteractiveShell.clear_instance()
    assert namespace.get("a") == in_ipython


@pytest.mark.parametrize(
    ("statement", "is_needed"),
    [
        ("import numpy as np", True),
        ("TABLE['half'] = 2", True),
        ("TABLE.update(half=2)", True),
        ("set_up()", True),
        ("del TABLE", True),
        ("np.mean = max", True),
        ("exec('TABLE = 1')", True),
        ("from mine import *", True),
        ("sys.path.append('lib')", True),
        ("import matplotlib.pyplot as plt", False),
        ("print(answer(3))", True),  # It reaches TABLE, and so could change it.
        ("print(np.ones(3))", False),
        ("x = 5", False),
        ("while True: pass", False),
        ("def unused(TABLE): TABLE.clear()", False),
    ],
)
def test_a_statement_runs_only_if_the_answer_can_depend_on_it(statement, is_needed):
    notebook = [
        "TABLE = {}",
        "def set_up():\n    global TABLE\n    TABLE = {'half': 2}",
        "def answer(x): return np.mean(x) / TABLE['half']",
        statement,
    ]
    effects = [effects_of(ast.parse(source).body[0]) for source in notebook]
    chosen = needed(effects, effects_of(ast.parse("answer", mode="eval")))
    assert {0, 2} <= set(chosen)
    assert (3 in chosen) == is_needed
