"""The changes to try in a name, a number, a position or a call."""

import ast
from collections.abc import Iterator
from typing import Any

from course_utils.engine.repair.edit import (
    LENGTH,
    Edit,
    adding,
    changed,
    into,
    made,
    name,
    rewrite,
    setting,
    template,
)
from course_utils.engine.repair.scope import Scope, called

_FAMILIES = (
    ("sum", "mean", "median"),
    ("max", "min", "sum", "mean"),
    ("argmax", "argmin"),
    ("maximum", "minimum"),
    ("std", "var", "ptp"),
    ("abs", "square", "sqrt"),
    ("multiply", "dot", "outer"),
    ("append", "extend"),
    ("zeros", "ones"),
    ("any", "all"),
    ("exp", "log", "log10", "log2"),
)
_CONVERSIONS = {
    *("round", "around", "int", "astype", "floor", "reshape", "abs", "sqrt", "square", "float"),
    *("matrix", "transpose", "sorted", "sort", "str", "print"),
}


def operand_edits(scope: Scope) -> Iterator[Edit]:
    for node in scope.nodes:
        if isinstance(node, ast.expr) and not isinstance(getattr(node, "ctx", None), ast.Store):
            yield from _in_place(scope, node)
    for variable in dict.fromkeys(node.id for node in scope.reads):
        yield from _renamings(scope, variable)


def _in_place(scope: Scope, node: Any) -> Iterator[Edit]:
    match node:
        case ast.Constant(bool()):
            yield rewrite(1, node, setting(value=not node.value))
        case ast.Constant(int() | float()):
            yield from _number(scope, node)
        case ast.Name() if scope.is_variable(node.id):
            yield from _variable(scope, node)
        case ast.Name() if node.id in scope.helpers:
            yield from _helper(scope, node)
        case ast.Subscript(value) if not (
            isinstance(value, ast.Attribute) and value.attr[-1] == "_"
        ):
            yield from _subscript(scope, node)
        case ast.Call():
            yield from _call(scope, node)
        case ast.Attribute(attr="T"):
            yield rewrite(1, node, lambda old: old.value)
        case ast.Attribute(attr="shape" | "size") if not isinstance(
            scope.parents[node], ast.Subscript
        ):
            yield rewrite(1, node, lambda old: template("len(_)")(old.value))
        case ast.Attribute(attr="mean" | "sum" | "std") if not isinstance(
            scope.parents[node], ast.Call
        ):
            yield rewrite(1, node, template("_()"))
        case ast.Attribute(ast.Name(id=record)) if record in scope.notebook:
            yield from (rewrite(1, node, into(name(other))) for other in scope.parameters)
        case ast.Tuple() | ast.List():
            yield from sequence_edits(node, "elts", 1)
            if len(node.elts) == 1 and isinstance(scope.parents[node], ast.Assign):
                yield rewrite(1, node, setting(elts=[]))
            if isinstance(scope.parents[node], ast.Return):
                for other in scope.locals:
                    yield rewrite(2, node, adding("elts", name(other)))


def sequence_edits(node: Any, field: str, cost: float) -> Iterator[Edit]:
    """Two items swapped, or one left out."""
    count = len(getattr(node, field))
    places = list(range(count)) if 1 < count <= 6 else []
    swaps = [[{i: j, j: i}.get(k, k) for k in places] for j in places for i in range(j)]
    turns = [[*places[1:], 0], [count - 1, *places[:-1]]] if len(places) > 2 else []
    shorter = [[k for k in places if k != i] for i in reversed(places)]
    for extra, orders in ((0, swaps), (0.4, shorter), (1, turns)):
        for order in orders:

            def way(old: Any, order: list[int] = order) -> Any:
                return changed(old, **{field: [getattr(old, field)[k] for k in order]})

            yield rewrite(cost + extra, node, way)


def _number(scope: Scope, node: Any) -> Iterator[Edit]:
    value, position = node.value, scope.is_position(node)
    others = [value - 1, value + 1, 0] if position else [1, 2, 0.5, -value]
    others += [] if isinstance(scope.parents[node], ast.BinOp) else [0]
    for other in dict.fromkeys(each for each in others if each != value):
        yield rewrite(1 if position or other in (0, 1) else 1.6, node, setting(value=other))
    typed_in = value not in (0, 1, 2, 0.5)
    yield rewrite(1 if typed_in else 2.6, node, into(name(LENGTH)))
    for other in scope.locals:
        if scope.kind(other) in ("whole", "number") and other != "_":
            starts = other in scope.parameters and isinstance(
                scope.parents[node], ast.Assign | ast.Tuple
            )
            likely = other in scope.unused or (other in scope.parameters and typed_in)
            cost = 1 if likely else 2 if starts or typed_in else 3.5
            yield rewrite(cost, node, into(name(other)), fills=likely and other in scope.parameters)


def _variable(scope: Scope, node: ast.Name) -> Iterator[Edit]:
    kind, parent = scope.kind(node.id), scope.parents[node]
    if getattr(parent, "func", None) is node:
        if kind is None:
            yield rewrite(0.5, node, into(made(ast.Attribute, name("_np_"), node.id, ast.Load())))
        elif kind in ("row", "list"):  # Round brackets for square ones.
            yield rewrite(
                0.5, parent, lambda old: made(ast.Subscript, old.func, old.args[0], ast.Load())
            )
        else:  # `2(a + b)` and `w(x)` for products.
            yield rewrite(1, parent, lambda old: made(ast.BinOp, old.func, ast.Mult(), old.args[0]))
        return
    foreign, position = node.id not in scope.locals or kind is None, scope.is_position(node)
    for other in scope.alike(node.id):
        likely = foreign or other in scope.unused
        same = scope.kind(other) == kind
        yield rewrite(1.2 if likely else 2 if same else 3.2, node, setting(id=other), drops=True)
    if foreign or (kind == "whole" and position):
        yield rewrite(1 if foreign else 2, node, into(name(LENGTH)))
    if kind == "whole" and position:
        yield from (rewrite(2, node, template(text)) for text in ("_ + 1", "_ - 1", "2"))
    if kind in ("row", "list", "table") and not isinstance(parent, ast.Subscript | ast.Attribute):
        if called(parent) == "range":
            yield rewrite(0.5, node, template("len(_)"))
        elif called(parent) != "len":
            yield from (
                rewrite(1.3, node, template(f"_[{i}]"), wraps=True) for i in scope.counters(node)
            )
    for cut in range(1, len(node.id)) if kind is None else ():  # `ab` for `a * b`.
        if {node.id[:cut], node.id[cut:]} <= set(scope.locals):
            yield rewrite(0.5, node, template(f"{node.id[:cut]} * {node.id[cut:]}"))
    if kind == "list" and isinstance(parent, ast.BinOp):  # Both results of a call, for one of them.
        yield from (rewrite(1.4, node, template(f"_[{i}]"), wraps=True) for i in (0, 1))
    if kind == "number" and isinstance(parent, ast.Assign):  # A total that should start at 0.
        yield rewrite(1.3, node, template("0"))
    if kind == "table":
        yield from (rewrite(2, node, template(text), wraps=True) for text in ("_.T", "_.ravel()"))
    if kind == "list" and isinstance(parent, ast.BinOp):
        yield rewrite(1, node, template("_np_.array(_)"), wraps=True)
    if kind in ("number", "whole") and not position:
        yield from (rewrite(3.3, node, into(other)) for other in scope.subscripts)


def _helper(scope: Scope, node: ast.Name) -> Iterator[Edit]:
    """A function that is named but not called, or another of them."""
    code = scope.helpers[node.id].__code__
    wanted = code.co_varnames[: code.co_argcount]
    if getattr(scope.parents[node], "func", None) is node:
        yield from (
            rewrite(2, node, setting(id=other)) for other in scope.helpers if other != node.id
        )
    elif set(wanted) <= set(scope.locals):
        yield rewrite(1, node, template(f"_({', '.join(wanted)})"))


def _subscript(scope: Scope, node: ast.Subscript) -> Iterator[Edit]:
    yield rewrite(1.3, node, lambda old: old.value)
    if isinstance(node.slice, ast.Name):
        yield rewrite(2.2, node, lambda old: old.slice)  # `a[v]`, where v is already a value.
    for counter in scope.counters(node):
        if getattr(node.slice, "id", "") != counter:
            yield rewrite(1.2, node, setting(slice=name(counter)))
    yield from _by_a_name(scope, node)


def _by_a_name(scope: Scope, node: ast.expr) -> Iterator[Edit]:
    """Something worked out or looked up, where a variable already holds what is needed."""
    position = scope.is_position(node)
    for other in () if isinstance(scope.parents[node], ast.Expr) else scope.locals:
        kind = scope.kind(other)
        if other in scope.unused and (kind == "whole" or not position):
            yield rewrite(1.6, node, into(name(other)), fills=other in scope.parameters)
        elif other in scope.parameters and kind == "number" and not position:
            yield rewrite(3.4, node, into(name(other)))


def _call(scope: Scope, node: ast.Call) -> Iterator[Edit]:
    function, receiver = called(node), getattr(node.func, "value", None)
    of_module = receiver is None or (
        isinstance(receiver, ast.Name) and not scope.is_variable(receiver.id)
    )
    cost = 1 if function in _CONVERSIONS else 2.4
    if not of_module:
        yield rewrite(cost, node, lambda old: old.func.value)
    elif node.args and function not in ("len", "range"):
        yield rewrite(cost, node, lambda old: old.args[0])
    others = (o for family in _FAMILIES if function in family for o in family if o != function)
    for other in dict.fromkeys(others):
        way = template(f"_np_.{other}")(node) if of_module else None

        def swapped(old: Any, other: str = other, way: Any = way) -> Any:
            return changed(old, func=way or changed(old.func, attr=other))

        yield rewrite(1 if other in ("sum", "mean") or function != "sum" else 3, node, swapped)
    if function.endswith("_like") or function in ("array", "zeros", "full"):
        yield rewrite(2, node, template("_np_.array(_, float)"), wraps=True)
    yield from sequence_edits(node, "args", 1 if function == "range" else 1.7)
    for keyword in node.keywords:
        yield rewrite(1, node, setting(keywords=[k for k in node.keywords if k is not keyword]))
    if function in ("sum", "mean", "std", "min", "max", "argmin", "argmax") and scope.is_array(
        node
    ):
        for axis in (0, 1):
            keywords = [made(ast.keyword, "axis", made(ast.Constant, axis))]
            yield rewrite(1.5, node, setting(keywords=keywords))
    if function in ("zip", "map", "enumerate") and isinstance(scope.parents[node], ast.Assign):
        yield rewrite(0.8, node, template("list(_)"))  # It can be gone through only once.
    if function == "len":
        yield rewrite(2, node, into(name(LENGTH)))
        yield from (rewrite(2.2, node, template(text)) for text in ("_ + 1", "_ - 1"))
    yield from _by_a_name(scope, node)


def _renamings(scope: Scope, variable: str) -> Iterator[Edit]:
    """One name for another, everywhere that it is read."""
    places = [node for node in scope.reads if node.id == variable]
    if len(places) > 1 and scope.is_variable(variable) and scope.kind(variable) != "other":
        foreign = variable not in scope.locals
        for other in [*scope.alike(variable), *[LENGTH] * foreign]:
            if foreign or other in scope.unused:
                yield Edit(
                    0.9 if foreign else 2,
                    tuple(places),
                    tuple((n, setting(id=other)) for n in places),
                )
    for other in scope.alike(variable):  # Two names in each other's place, within one statement.
        for statement in scope.nodes if variable < other else ():
            if isinstance(statement, ast.Assign | ast.AugAssign | ast.Return):
                inside = [
                    n for n in ast.walk(statement) if n in scope.reads and n.id in (variable, other)
                ]
                swap = {variable: other, other: variable}
                if len(inside) == 2 == len({n.id for n in inside}):
                    ways = tuple((n, setting(id=swap[n.id])) for n in inside)
                    yield Edit(2.3, (statement,), ways)
