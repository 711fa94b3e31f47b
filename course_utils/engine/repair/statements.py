"""The changes to try in a statement, and in where it stands."""

import ast
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, permutations
from typing import Any

from course_utils.engine.repair.edit import (
    Edit,
    Insertion,
    assign,
    changed,
    into,
    made,
    move,
    name,
    names,
    rewrite,
    setting,
    template,
)
from course_utils.engine.repair.operands import sequence_edits
from course_utils.engine.repair.scope import Scope, called, names_in

_LOOPS = ast.For | ast.While


def statement_edits(scope: Scope) -> Iterator[Edit]:
    for node in scope.nodes:
        if isinstance(node, ast.stmt):
            yield from _in_place(scope, node)
    for owner in (scope.tree, *scope.nodes):
        if isinstance(owner, ast.FunctionDef | _LOOPS | ast.If):
            yield from _within(scope.working(owner))
    yield from _returns(scope)
    yield from _first_values(scope)


def _stored(node: Any) -> Any:
    return changed(node, ctx=ast.Store())


def _in_place(scope: Scope, node: Any) -> Iterator[Edit]:
    looped = any(isinstance(each, _LOOPS) for each in scope.ancestors(node))
    stored = names_in(node, ast.Store)
    if not isinstance(node, _LOOPS | ast.Import | ast.ImportFrom | ast.FunctionDef):
        overwrites = any(each in scope.parameters for each in stored) and not looped
        yield Edit(1 if overwrites or isinstance(node, ast.If) else 1.9, (node,), removed=(node,))
    match node:
        case ast.AugAssign(target, operator, value):
            yield rewrite(1.1, node, lambda old: assign(old.target, old.value))
            for other in (
                (ast.Add, ast.Sub)
                if isinstance(operator, ast.Add | ast.Sub)
                else (ast.Mult, ast.Div)
            ):
                if not isinstance(operator, other):
                    yield rewrite(1, node, setting(op=other()))
            if isinstance(target, ast.Name):
                if scope.kind(target.id) in ("row", "table"):  # Leave the array itself alone.
                    yield rewrite(1, node, _not_in_place)
                yield from _other_targets(scope, target)
        case ast.Assign([ast.Tuple() as target], value):
            yield from sequence_edits(target, "elts", 1)
            if isinstance(value, ast.Attribute) and value.attr == "shape":
                yield rewrite(1, value, template("(*_, 1)"))
        case ast.Assign([target, *more], value):
            if (
                looped
                or isinstance(value, ast.UnaryOp)
                or (stored[:1] and stored[0] in scope.parameters)
            ):
                for sign in (ast.Add, ast.Sub):
                    yield rewrite(
                        1,
                        node,
                        partial(_running, sign()),
                    )
            if called(value) == "append":
                yield rewrite(0.8, node, lambda old: made(ast.Expr, old.value))
            if isinstance(target, ast.Name) and not more:
                yield from _other_targets(scope, target)
            if names_in(value) == [] or any(each in ("random", "np") for each in names_in(value)):
                yield from _given_starts(scope, node)
        case ast.Expr(value):  # A result that is thrown away.
            numbers = [each for each in scope.parameters if each in names_in(value)]
            for size in (
                (1, 2) if isinstance(value, ast.BinOp) or called(value) in scope.helpers else ()
            ):
                for chosen in permutations(numbers, size):
                    yield rewrite(1.5, node, partial(_stored_in, chosen))
            if called(value) == "append" and len(value.args) == 2:  # type: ignore[attr-defined]
                yield rewrite(1, node, lambda old: assign(_stored(old.value.args[0]), old.value))
        case ast.For(iter=values) if called(values) not in ("range", "zip", "enumerate"):
            yield from (rewrite(1, values, template(t)) for t in ("range(_)", "range(len(_))"))
        case ast.For(ast.Tuple() as target):
            yield from sequence_edits(target, "elts", 1)
        case ast.If(test):
            yield rewrite(1.5, test, template("not _"), wraps=True)
        case ast.While(test):
            yield rewrite(1.5, test, template("not _"), wraps=True)
            for counter in dict.fromkeys(names_in(test)):
                for sign in (
                    (ast.Add, ast.Sub)
                    if scope.kind(counter) == "whole" and counter not in stored
                    else ()
                ):
                    step = made(
                        ast.AugAssign, name(counter, store=True), sign(), made(ast.Constant, 1)
                    )
                    yield Edit(0.4, (node,), inserted=(Insertion(step, node.body[-1], True),))
        case ast.Continue():
            yield rewrite(1, node, into(made(ast.Break)))


def _running(operator: ast.operator, old: Any) -> Any:
    return made(ast.AugAssign, old.targets[0], operator, old.value)


def _stored_in(variables: Sequence[str], old: Any) -> Any:
    return assign(names(variables, store=True), old.value)


def _not_in_place(old: Any) -> Any:
    return assign(old.target, made(ast.BinOp, name(old.target.id), old.op, old.value))


def _other_targets(scope: Scope, target: ast.Name) -> Iterator[Edit]:
    for other in scope.alike(target.id):
        yield rewrite(1.4 if target.id in scope.unused else 3.1, target, setting(id=other))


def _given_starts(scope: Scope, node: ast.Assign) -> Iterator[Edit]:
    """A value made up on the spot, where one or two arguments belong."""
    numbers = [each for each in scope.unused if each in scope.parameters]
    if len(node.targets) == 1 and scope.is_array(node.value) | isinstance(node.value, ast.Call):
        for pair in permutations(numbers, 2):
            both = f"_np_.reshape([{', '.join(pair)}], _np_.shape(_))"
            yield rewrite(1.3, node.value, template(both))
    elif len(node.targets) == 2:
        for pair in permutations(numbers, 2):
            targets = made(ast.Tuple, node.targets, ast.Store())
            yield rewrite(1.3, node, into(assign(targets, names(pair))))


def _depends(one: ast.stmt, other: ast.stmt) -> bool:
    """Whether the order of two statements can matter."""

    def writes(statement: ast.stmt) -> set[str]:
        holders = (
            n.value
            for n in ast.walk(statement)
            if isinstance(getattr(n, "ctx", 0), ast.Store) and isinstance(n, ast.Subscript)
        )
        return {*names_in(statement, ast.Store), *(each for h in holders for each in names_in(h))}

    def leaves(statement: ast.stmt) -> bool:
        return any(isinstance(n, ast.Break | ast.Return) for n in ast.walk(statement))

    crossing = writes(one) & set(names_in(other)) or writes(other) & set(names_in(one))
    return bool(crossing) or leaves(one) or leaves(other)


def _within(block: list[ast.stmt]) -> Iterator[Edit]:
    """Another order, or two updates made at once."""
    for i, statement in enumerate(block):
        for j, other in enumerate(block):
            if i == j or isinstance(statement, ast.Return) or not _depends(statement, other):
                continue
            if i < j and not isinstance(other, ast.Return):
                yield move(1.7, [statement], other, after=True)
            elif j < i:
                yield move(1.8, [statement], other, after=False)
        if i + 1 < len(block) and isinstance(statement, ast.Assign):
            yield from _done_again(block, i)
    for first, second in pairwise(block):
        updates = [_as_assignment(first), _as_assignment(second)]
        if all(updates) and set(names_in(first, ast.Store)) & set(names_in(second)):
            targets = made(ast.Tuple, [each.targets[0] for each in updates], ast.Store())
            both = assign(targets, made(ast.Tuple, [each.value for each in updates], ast.Load()))
            if set(names_in(first, ast.Store)) & set(names_in(updates[0].value)):
                yield Edit(1.2, (first, second), ((first, into(both)),), (second,))


def _done_again(block: list[ast.stmt], i: int) -> Iterator[Edit]:
    """A value that has gone stale by the time that a later statement reads it."""
    statement, made_here = block[i], set(names_in(block[i], ast.Store))
    inputs = set(names_in(statement)) - made_here
    stale = [k for k in range(i + 1, len(block)) if inputs & set(names_in(block[k], ast.Store))]
    if not stale or made_here & set(names_in(statement)):
        return
    again = [statement]
    for later in block[i + 1 :]:
        if not made_here & set(names_in(later)):
            continue
        if block.index(later) > stale[0]:
            inserted = tuple(Insertion(each, later, False) for each in again)
            yield Edit(1.6, (later,), inserted=inserted)
        elif isinstance(later, ast.Assign) and not inputs & set(names_in(later, ast.Store)):
            again.append(later)
            made_here |= set(names_in(later, ast.Store))


def _as_assignment(node: Any) -> Any:
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        return _not_in_place(node)
    return node if isinstance(node, ast.Assign) and len(node.targets) == 1 else None


def _returns(scope: Scope) -> Iterator[Edit]:
    last: Any = scope.tree.body[-1]
    if isinstance(last, ast.Return) and last.value:
        if not isinstance(last.value, ast.Tuple | ast.List):
            for other in scope.unused:
                yield from (
                    rewrite(1.5, last.value, template(t)) for t in (f"_, {other}", f"{other}, _")
                )
        return
    values: list[Any] = []
    if isinstance(last, ast.Expr):
        printed = [a for a in getattr(last.value, "args", ()) if not isinstance(a, ast.Constant)]
        values = printed if called(last.value) == "print" else [last.value]
        values += [made(ast.Tuple, printed, ast.Load())] if len(printed) > 1 else []
    stored = list(dict.fromkeys(reversed(names_in(scope.tree, ast.Store))))
    recent = [each for each in dict.fromkeys([*scope.unused, *stored]) if each != "_"][:6]
    values += [names(chosen) for size in (1, 2) for chosen in permutations(recent, size)]
    values += [
        names(chosen)
        for chosen in permutations(recent, 3)
        if scope.kind(chosen[2]) in ("list", "row")
    ]
    values += [made(ast.Constant, truth) for truth in (False, True)]
    for value in values:
        ending = Insertion(made(ast.Return, value), last, not isinstance(last, ast.Return))
        yield Edit(0.7, (last,), inserted=(ending,))


def _first_values(scope: Scope) -> Iterator[Edit]:
    """A variable that is used before it has a value, or whose value is left from elsewhere."""
    seen = set(scope.parameters)
    statements = (n for n in scope.nodes if isinstance(n, ast.Assign | ast.AugAssign | ast.Expr))
    for statement in statements:
        grown = [statement.target] if isinstance(statement, ast.AugAssign) else []
        used = [*names_in(statement), *(n for target in grown for n in names_in(target, ast.Store))]
        for variable in dict.fromkeys(used):
            lacking = scope.kind(variable) is None or variable in scope.notebook
            if variable not in seen and scope.is_variable(variable) and lacking:
                seen.add(variable)
                for text in (
                    "0",
                    "[]",
                    *(each for each in scope.unused if each in scope.parameters),
                ):
                    start = assign(name(variable, store=True), template(text)(statement))
                    first = Insertion(start, scope.tree.body[0], False)
                    yield Edit(1, (statement,), inserted=(first,), fills=text in scope.parameters)
        seen.update(names_in(statement, ast.Store))
