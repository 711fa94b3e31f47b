"""Find the answer to an exercise in a notebook, wherever its cells have been moved."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from types import CodeType, FunctionType
from typing import NamedTuple

from course_utils.engine.reading import is_untouched
from course_utils.teaching.grading.inside.cells import Broken, Statement, read_cells
from course_utils.teaching.grading.inside.needs import Effects, effects_of, imported_from, needed

MOST_READINGS = 4


class Notebook(NamedTuple):
    """A notebook's code, read but not run."""

    cells: Sequence[str]
    statements: list[Statement]
    effects: list[Effects]
    broken: list[Broken]


class Reading(NamedTuple):
    """One way to get the answer: run the statements at these positions, then evaluate this."""

    positions: list[int]
    expression: str


def _is_stub(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return False
    constants = compile(ast.Module([node], []), "", "exec").co_consts
    bodies = (c for c in constants if isinstance(c, CodeType) and c.co_name == node.name)
    return any(is_untouched(FunctionType(body, {})) for body in bodies)


def read_notebook(cells: Sequence[str]) -> Notebook:
    """The notebook, without any spare copy of a stub that would hide the learner's own function."""
    statements, broken = read_cells(cells)
    pairs = [(statement, effects_of(statement.node)) for statement in statements]
    bindings = Counter(
        name
        for statement, effects in pairs
        if "course_utils" not in imported_from(statement.node)
        for name in effects.now.changes
    )
    kept = []
    for statement, effects in pairs:
        name = getattr(statement.node, "name", "")
        if bindings[name] > 1 and _is_stub(statement.node):
            bindings[name] -= 1
        else:
            kept.append((statement, effects))
    return Notebook(cells, [pair[0] for pair in kept], [pair[1] for pair in kept], broken)


def _checked(statement: ast.stmt, exercise: str) -> Iterator[str]:
    """What a statement gives to `check` as the answer to this exercise."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "check":
            given = [*node.args, *(keyword.value for keyword in node.keywords)]
            others = [each for each in given if getattr(each, "value", None) != exercise]
            if len(given) > len(others) > 0:
                yield ast.unparse(others[0])


def readings(
    notebook: Notebook, exercise: str, left_out: Collection[int], replaced: Collection[str]
) -> list[Reading]:
    """The answer as Run All gives it to the last `check`, and then as it stands at the end.

    The second is what a learner gets by running the cells in an order of their own.
    """
    checks: dict[str, int] = {}
    for position, statement in reversed(list(enumerate(notebook.statements))):
        if exercise in notebook.cells[statement.cell]:
            for expression in _checked(statement.node, exercise):
                checks.setdefault(expression, position + 1)
    end = len(notebook.statements)
    usable = [
        position
        for position, statement in enumerate(notebook.statements)
        if position not in left_out and getattr(statement.node, "name", "") not in replaced
    ]
    found: list[Reading] = []
    at_the_end = [(expression, end) for expression in checks or [exercise]]
    for expression, stop in [*checks.items(), *at_the_end][:MOST_READINGS]:
        before = [position for position in usable if position < stop]
        answer = effects_of(ast.parse(expression, mode="eval"))
        chosen = needed([notebook.effects[position] for position in before], answer)
        if (reading := Reading([before[index] for index in chosen], expression)) not in found:
            found.append(reading)
    return found


def syntax_error(notebook: Notebook, exercise: str) -> str | None:
    """Why a cell that seems to define the exercise's function cannot run, if there is one."""
    defines = re.compile(rf"\bdef\s+{exercise}\b")
    return next((cell.error for cell in notebook.broken if defines.search(cell.source)), None)
