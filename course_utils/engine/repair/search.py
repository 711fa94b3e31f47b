"""Try small changes, the likeliest first, and follow those that bring the results nearer.

The search ends after a fixed amount of work, counted in nodes compiled and lines run, so it finds
the same on every machine.
"""

import ast
import contextlib
import heapq
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

from course_utils.engine.evidence import Call
from course_utils.engine.guard import Meter
from course_utils.engine.observe import call
from course_utils.engine.probes import Case
from course_utils.engine.repair import nearness
from course_utils.engine.repair.edit import (
    LENGTH,
    POWER,
    Edit,
    Editor,
    compiled,
    made,
    name,
    rewrite,
)
from course_utils.engine.repair.expressions import expression_edits
from course_utils.engine.repair.scope import Scope, names_in
from course_utils.engine.repair.statements import statement_edits
from course_utils.engine.scratch import copy_of
from course_utils.engine.source import Definition

WORK = 700_000  # Each unit takes about a microsecond.
MOST_EDITS = 7
MOST_NODES = 1200  # A longer answer is not searched.
_LARGEST = 50_000  # Items in one variable of changed code, or bits in one whole number.
_BATCH = 0.5  # How far apart in cost the edits that are tried together may be.
_GAIN = 9  # How much cost a whole gain in score is worth.


def _power(base: Any, exponent: Any) -> Any:
    if (
        isinstance(base, int)
        and isinstance(exponent, int)
        and exponent * base.bit_length() > _LARGEST
    ):
        raise OverflowError
    return base**exponent


def _keep_small(frame: FrameType) -> None:
    """Only repetition can make a value huge, so a look at each pass of a loop bounds them all."""
    for value in frame.f_locals.values():
        kind = type(value)
        if kind is int:
            if value.bit_length() > 24:
                frame.f_globals["_large_"] = large = frame.f_globals.get("_large_", value)
                if value != large:  # It is growing, and not merely a large number that was typed.
                    raise MemoryError
        elif kind in (list, str, tuple):
            if len(value) > _LARGEST:
                raise MemoryError
        elif isinstance(value, np.ndarray) and value.size > _LARGEST:
            raise MemoryError


@dataclass(frozen=True)
class State:
    """Some edits, and how near they bring the answer."""

    edits: tuple[Edit, ...]
    scores: tuple[tuple[float, ...], ...]  # For each guiding case, for each result.
    extra: float = 0  # For getting further before a crash, and for passing landmarks.

    @property
    def total(self) -> float:
        return sum(map(sum, self.scores)) / sum(map(len, self.scores)) + self.extra

    @property
    def cost(self) -> float:
        return sum(edit.cost for edit in self.edits)

    @property
    def off_by_a_factor(self) -> bool:
        scores = itertools.chain(*self.scores)
        return any(nearness.OFF_BY_A_FACTOR - 0.2 < score < nearness.RIGHT for score in scores)


class Search:
    def __init__(
        self,
        definitions: list[Definition],
        editable: list[Definition],
        cases: Sequence[Case],
        fresh: Sequence[Case],
        landmarks: Sequence[float],
    ) -> None:
        self._definitions, self._landmarks = definitions, frozenset(landmarks)
        self._editors = {
            each: Editor(each.tree, _bounded_powers(each)) for each in editable if each.tree
        }
        self._simplest = nearness.simplest(cases)
        self._cases = [*sorted(cases, key=lambda case: case.effort * case.size), *fresh]
        self._typical = cases[0]
        self._owners: dict[Edit, Definition] = {}
        self._codes: dict[object, CodeType] = {}
        self._gauges: list[nearness.Gauge] = []
        self._line_cost = 2
        self.work = 0

    def owner(self, edit: Edit) -> Definition:
        return self._owners[edit]

    def meter(self, lines: int, paused: Callable[[FrameType], None] = _keep_small) -> Meter:
        return Meter(lines, calls=4 * lines * self._line_cost, paused=paused)

    def program(self, edits: Sequence[Edit]) -> Any:
        """The answer with these edits, or None if they do not go together."""
        codes = {}
        for definition, editor in self._editors.items():
            own = [edit for edit in edits if self._owners[edit] is definition]
            key = (definition, *own)
            if key not in self._codes:
                self.work += 100 + 2 * len(editor.parents)
                try:
                    self._codes[key] = compiled(editor.apply(own))
                except (
                    AttributeError,
                    IndexError,
                    SyntaxError,
                    TypeError,
                    ValueError,
                    RecursionError,
                ):
                    return None
            codes[definition] = self._codes[key]

        def run(*arguments: Any) -> Any:
            size = next((len(a) for a in arguments if isinstance(a, np.ndarray) and a.ndim), 1)
            answer.__globals__[LENGTH] = size
            return answer(*arguments)

        answer: FunctionType = copy_of(self._definitions, codes, {"_np_": np, POWER: _power})
        return run

    def _call(self, program: Any, case: Case, paused: Any = _keep_small) -> tuple[Call, int]:
        meter = self.meter(300 + 3 * case.effort * case.size + 4 * case.size**2, paused)
        outcome = call(program, case.arguments, meter)
        self.work += 60 + self._line_cost * meter.used
        return Call(case, outcome), meter.used

    def _passes(self, program: Any, cases: Sequence[Case]) -> bool:
        for case in cases:
            if not self._call(program, case)[0].right:
                self._cases.insert(0, self._cases.pop(self._cases.index(case)))
                return False
        return True

    def _measure(self, edits: tuple[Edit, ...], parent: State | None = None) -> State | None:
        """None if the edits are no use, or are plainly worse than those of `parent`."""
        if not (program := self.program(edits)):
            return None
        met: set[float] = set()

        def look(frame: FrameType) -> None:
            _keep_small(frame)
            for value in frame.f_locals.values():
                met.update(nearness.numbers_in(value))

        scores: list[tuple[float, ...]] = []
        extra = 0.0
        for number, gauge in enumerate(self._gauges):
            first = gauge.case is self._simplest
            made_call, used = self._call(program, gauge.case, look if first else _keep_small)
            scores.append(tuple(gauge.scores(made_call.outcome)))
            if parent and sum(scores[-1]) < sum(parent.scores[number]) - (0.3 if number else 0.01):
                return None
            if first:
                passed = len(self._landmarks.intersection(map(nearness.mark, met)))
                extra = 0.1 * passed / max(len(self._landmarks), 1)
                extra += 0.02 * used / (used + 20) if made_call.outcome.crash else 0.02
            if parent and not number and not any(scores[0]):
                return State(edits, (scores[0], *parent.scores[1:]), extra)
        return State(edits, tuple(scores), extra)

    def _choose_guides(self, program: Any) -> None:
        """A few small cases to steer by. The first is one that the answer gets wrong."""
        smallest = min(self._cases, key=lambda case: (case.size, case.role != "fresh", case.effort))
        guides = list(dict.fromkeys((self._simplest, self._typical, smallest)))
        wrong = (c for c in (*guides, *self._cases) if not self._call(program, c)[0].right)
        first = list(itertools.islice(wrong, 1))
        self._gauges = list(map(nearness.Gauge, dict.fromkeys((*first, *guides)))) if first else []

    def _edits(self, program: Any) -> Iterator[Edit]:
        values: dict[str, dict[str, Any]] = {}
        calls = 0

        def count(frame: FrameType) -> None:
            nonlocal calls
            calls += 1

        def look(frame: FrameType) -> None:
            _keep_small(frame)
            owner = frame.f_code.co_qualname.partition(".")[0]
            values.setdefault(owner, {}).update(frame.f_locals)

        meter = Meter(2000, entered=count, paused=look)
        call(program, self._simplest.arguments, meter)
        # A line that goes through pandas takes as long as dozens that do not.
        self._line_cost = 2 ** int(2 + calls / max(meter.used, 1) * 2).bit_length()
        wrong_here = self._gauges[0].case is self._simplest
        for definition, editor in self._editors.items():
            held = values.get(getattr(definition.tree, "name", ""), {})
            scope = Scope(definition, held, editor.parents)
            proven = {n for n, v in held.items() if wrong_here and self._is_landmark(v)}
            for edit in (*statement_edits(scope), *expression_edits(scope)):
                # What already comes out as the reference has it is unlikely to be at fault.
                holder = next(
                    n
                    for n in (edit.marks[0], *scope.ancestors(edit.marks[0]))
                    if isinstance(n, ast.stmt)
                )
                stored = set(names_in(holder, ast.Store))
                if edit.rewrites and stored and stored <= proven and not hasattr(holder, "body"):
                    edit = replace(edit, cost=edit.cost + 2.5)
                self._owners[edit] = definition
                yield edit

    def _is_landmark(self, value: object) -> bool:
        numbers = nearness.numbers_in(value)
        return bool(numbers) and self._landmarks.issuperset(map(nearness.mark, numbers))

    def find(self) -> tuple[tuple[Edit, ...], tuple[int, ...]]:
        """The edits, and the results that are right once they are made. Both may be empty."""
        size = sum(len(editor.parents) for editor in self._editors.values())
        if not 0 < size <= MOST_NODES or not (program := self.program(())):
            return (), ()
        self._choose_guides(program)
        if not self._gauges or not (start := self._measure(())):
            return (), ()
        edits = sorted(self._edits(program), key=lambda edit: edit.cost)
        improved: list[State] = []
        for state in self._explore(start, edits):
            if all(score == nearness.RIGHT for score in itertools.chain(*state.scores)):
                if self._passes(self.program(state.edits), list(self._cases)):
                    return self._fewest(state.edits, start), tuple(range(len(self._typical.want)))
            elif state.total > start.total:
                improved.append(state)
        return self._partial(start, improved)

    def _explore(self, start: State, edits: list[Edit]) -> Iterator[State]:
        """Each state that is measured, until the work is used up."""
        batches = [list(group) for _, group in itertools.groupby(edits, lambda e: e.cost // _BATCH)]
        helpful: dict[Edit, None] = {}  # Edits that have brought some state nearer. Tried first.
        tried: set[frozenset[Edit]] = set()
        reached = {(start.scores, start.extra): 0}
        order = itertools.count()
        queue: list[tuple[float, int, State, int]] = []

        def enqueue(state: State, batch: int, handicap: float = 0) -> None:
            if batch < len(batches) and len(state.edits) < MOST_EDITS:
                cost = max(batches[batch][0].cost, 1.4) if batch >= 0 else 1.45
                priority = cost + state.cost / 4 - _GAIN * (state.total - start.total) + handicap
                heapq.heappush(queue, (priority, next(order), state, batch))

        enqueue(start, 0)
        handicaps = {id(start): 0.0}
        while queue:
            _, _, parent, batch = heapq.heappop(queue)
            found = []
            group = list(helpful) if batch < 0 else batches[batch]
            while parent is start and batch + 1 < len(batches) and batches[batch + 1][0].cost < 1.5:
                batch += 1
                group = [*group, *batches[batch]]
            for edit in group:
                edits_ = (*parent.edits, edit)
                useless = edit.scales and not parent.off_by_a_factor
                if useless or frozenset(edits_) in tried or any(map(edit.clashes, parent.edits)):
                    continue
                if self.work > WORK:
                    return
                tried.add(frozenset(edits_))
                if state := self._measure(edits_, parent):
                    yield state
                    found.append((state, edit))
            for state, edit in found:
                look = (state.scores, state.extra)
                if state.total > parent.total + 1e-9:
                    helpful[edit] = None
                    handicaps[id(state)] = 0.7 * reached.setdefault(look, 0)
                    reached[look] += 1
                elif parent is start and edit.cost < 2:
                    handicaps[id(state)] = (
                        3 + edit.cost
                    )  # Perhaps one of two that only help together.
                else:
                    continue
                enqueue(state, -1, handicaps[id(state)])
            enqueue(parent, batch + 1, handicaps[id(parent)])

    def _fewest(self, edits: tuple[Edit, ...], start: State) -> tuple[Edit, ...]:
        """Without any edit that the mend can do without."""
        for edit in sorted(edits, key=lambda each: -each.cost) if len(edits) > 1 else ():
            rest = tuple(other for other in edits if other is not edit)
            if (
                rest
                and (program := self.program(rest))
                and self._passes(program, list(self._cases))
            ):
                edits = rest
        return edits

    def _right_results(self, edits: Sequence[Edit]) -> set[int]:
        right, program = set(range(len(self._typical.want))), self.program(edits)
        for case in self._cases:
            if right and program:
                made_call = self._call(program, case)[0]
                right &= {i for i, agrees in enumerate(made_call.agreeing) if agrees}
        return right if program else set()

    def _partial(
        self, start: State, improved: list[State]
    ) -> tuple[tuple[Edit, ...], tuple[int, ...]]:
        """The cheapest edits that put some of the results right in every case."""

        def count(state: State) -> int:
            return sum(min(column) == nearness.RIGHT for column in zip(*state.scores, strict=True))

        better = sorted(
            (s for s in improved if count(s) > count(start)), key=lambda s: (-count(s), s.cost)
        )
        before = self._right_results(()) if better else set()
        for state in better[:3]:
            if before < (right := self._right_results(state.edits)) and len(right) < len(
                self._typical.want
            ):
                return state.edits, tuple(sorted(right))
        return (), ()


def _bounded_powers(definition: Definition) -> Iterator[Edit]:
    """One `**` of whole numbers can take all the time and memory that there is."""

    def bounded(old: Any) -> Any:
        with contextlib.suppress(AttributeError):
            if isinstance(old.op, ast.Pow) and getattr(old.right, "value", None) != 2:
                return made(ast.Call, name(POWER), [old.left, old.right], [])
        return old

    for node in definition.nodes:
        power = isinstance(getattr(node, "op", None), ast.Pow | ast.BitXor)
        if power and isinstance(node, ast.BinOp):
            yield rewrite(0, node, bounded, wraps=True)
