"""Every change worth trying in an answer, the likeliest first."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from types import FrameType
from typing import Any

from course_utils.engine.observe import call
from course_utils.engine.probes import Case
from course_utils.engine.repair.edit import Edit
from course_utils.engine.repair.expressions import expression_edits
from course_utils.engine.repair.loops import loop_edits
from course_utils.engine.repair.nearness import mark, numbers_in
from course_utils.engine.repair.omissions import omission_edits
from course_utils.engine.repair.scope import Scope, names_in
from course_utils.engine.repair.statements import statement_edits
from course_utils.engine.repair.trials import Program, Trials

_UNLIKELY = 2.5  # Added to the cost of changing what already comes out as the reference has it.


def candidates(trials: Trials, program: Program, case: Case, landmarks: set[float]) -> list[Edit]:
    """One run on `case` shows what each variable holds, and which of them are right already."""
    values: dict[str, dict[str, Any]] = defaultdict(dict)
    returns: dict[str, list[object]] = defaultdict(list)
    calls: list[None] = []

    def watch(frame: FrameType, returned: object) -> None:
        values[frame.f_code.co_qualname.partition(".")[0]].update(frame.f_locals)
        returns[frame.f_code.co_qualname].append(returned)

    def is_landmark(value: object) -> bool:
        numbers = numbers_in(value)
        totals = bool(numbers) and landmarks.issuperset(mark(n / case.size) for n in numbers)
        return totals or (bool(numbers) and landmarks.issuperset(map(mark, numbers)))

    meter = trials.meter(4000, watch, entered=lambda frame: calls.append(None))
    call(program, case.arguments, meter)
    # A line that goes through pandas takes as long as dozens that do not.
    trials.line_cost = 2 ** int(2 + 4 * len(calls) / max(meter.used, 1)).bit_length()
    edits: list[Edit] = []
    for definition, editor in trials.editors.items():
        function = getattr(definition.tree, "name", "")
        scope = Scope(definition, values[function], editor)
        proven = {name for name, value in values[function].items() if is_landmark(value)}
        results = [numbers_in(value) for value in returns[function] if value is not None]
        sound = bool(results) and all(r and landmarks.issuperset(map(mark, r)) for r in results[:1])
        helper = definition is not next(iter(trials.editors))
        edits += _weighed(scope, proven, sound=sound and helper)
    return sorted(edits, key=lambda edit: edit.cost)


def _weighed(scope: Scope, proven: set[str], *, sound: bool) -> Iterator[Edit]:
    for make in (statement_edits, loop_edits, expression_edits, omission_edits):
        for edit in make(scope):
            statement = scope.statement_of(edit.marks[0])
            stored = set(names_in(statement, ast.Store))
            settled = bool(stored) and stored <= proven and not hasattr(statement, "body")
            unlikely = sound or (settled and edit.rewrites and not edit.scales)
            yield replace(edit, cost=edit.cost + _UNLIKELY) if unlikely else edit
