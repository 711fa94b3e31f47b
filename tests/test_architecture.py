"""Imports run one way."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import pytest

import course_utils

ROOT = Path(course_utils.__file__).parent
MODULES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
}


def imports(module):
    """The package's modules that this one imports, at the top or inside a function."""
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in MODULES else node.module for name in names}
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return found & MODULES.keys()


def test_there_is_no_circle():
    order = graphlib.TopologicalSorter({module: imports(module) for module in MODULES})
    assert len(list(order.static_order())) == len(MODULES)


@pytest.mark.parametrize(
    ("layer", "forbidden"),
    [
        ("regression", ("",)),
        ("engine", ("display", "explorers", "learner", "tables")),
    ],
)
def test_a_layer_knows_nothing_of_those_above(layer, forbidden):
    members = [module for module in MODULES if module.startswith(f"course_utils.{layer}")]
    above = tuple(f"course_utils.{name}" for name in forbidden)
    assert members
    assert not [(m, i) for m in members for i in imports(m) if i.startswith(above)]


def test_only_the_command_line_imports_teaching():
    users = {m for m in MODULES if any(".teaching" in name for name in imports(m))}
    assert {module for module in users if ".teaching" not in module} == {"course_utils.cli"}


def test_checking_in_a_script_loads_no_pictures_or_widgets(folder):
    script = (
        "import sys, course_utils; assert 'numpy' not in sys.modules\n"
        "print(course_utils.check('predict', lambda x, w, b: w * x))\n"
        "assert not {'matplotlib', 'ipywidgets', 'IPython'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-X", "utf8", "-c", script], check=True)
