"""Which of a notebook's statements an answer can depend on.

The rest never run, so a plot costs no time and a scratch cell can do no harm. In doubt, a statement
is needed.
"""

import ast
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_LIBRARIES = sys.stdlib_module_names | {"numpy", "matplotlib", "course_utils"}
# These reach variables, files or the import path without naming them.
_FAR_REACHING = frozenset(
    {"exec", "eval", "globals", "locals", "vars", "setattr", "get_ipython", "sys.path"}
    | {"sys.modules", "builtins", "__builtins__", "__main__", "*", "open", "chdir", "environ"}
    | {"mkdir", "makedirs", "write_text", "save", "savetxt"}
)


class Names(NamedTuple):
    """What running some code does with the notebook's names."""

    uses: frozenset[str]
    changes: frozenset[str]  # Bound, deleted, or written into as in `table[0] = 1`.
    far_reaching: bool


class Effects(NamedTuple):
    """What a statement does when it runs, and what its functions do when they are called."""

    now: Names
    when_called: Names
    makes_data: bool  # A library or a function is not data: using one does not change it.


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _outside_functions(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The nodes and all below them, but not the bodies of functions."""
    waiting = list(nodes)
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, _FUNCTIONS):
            waiting += [*node.args.defaults, *filter(None, node.args.kw_defaults)]
            waiting += getattr(node, "decorator_list", ())
        else:
            waiting += ast.iter_child_nodes(node)


def _scope(nodes: Iterable[ast.AST], parameters: set[str] | None) -> tuple[Names, list[Names]]:
    """The names of the top level (parameters is None) or of a function, and of those in it."""
    uses, binds, writes, shared, words = set[str](), set[str](), set[str](), set[str](), set[str]()
    inner: list[Names] = []
    for node in _outside_functions(nodes):
        if isinstance(node, ast.Name):
            (uses if isinstance(node.ctx, ast.Load) else binds).add(node.id)
        elif isinstance(node, ast.Attribute | ast.Subscript):
            if not isinstance(node.ctx, ast.Load):
                writes.add(_root(node))
            if isinstance(node, ast.Attribute):
                words |= {node.attr, f"{_root(node)}.{node.attr}"}
        elif isinstance(node, ast.alias):
            binds.add(node.asname or node.name.partition(".")[0])
            words.add(node.name)
        elif isinstance(node, ast.Global):
            shared.update(node.names)
        elif isinstance(name := getattr(node, "name", None), str):  # def, class, except, case
            binds.add(name)
        if isinstance(node, _FUNCTIONS):
            own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
            body = [node.body] if isinstance(node, ast.Lambda) else node.body
            names, deeper = _scope(body, own)
            inner += [names, *deeper]
    local = set() if parameters is None else (parameters | binds) - shared
    inner = [Names(each.uses - local, each.changes - local, each.far_reaching) for each in inner]
    far_reaching = not _FAR_REACHING.isdisjoint(words | uses - local)
    return Names(frozenset(uses - local), frozenset((binds | writes) - local), far_reaching), inner


def _together(several: Sequence[Names]) -> Names:
    return Names(
        frozenset().union(*(names.uses for names in several)),
        frozenset().union(*(names.changes for names in several)),
        any(names.far_reaching for names in several),
    )


def imported_from(node: ast.AST) -> set[str]:
    """The packages that an import statement names."""
    if isinstance(node, ast.Import):
        return {alias.name.partition(".")[0] for alias in node.names}
    if isinstance(node, ast.ImportFrom):
        return {(node.module or "").partition(".")[0]}
    return set()


def effects_of(node: ast.AST) -> Effects:
    """The effects of one statement or expression."""
    now, inner = _scope([node], None)
    plain = isinstance(node, ast.FunctionDef) or bool(imported_from(node) & _LIBRARIES)
    return Effects(now, _together(inner), makes_data=not plain)


def _with_calls(statements: Sequence[Effects]) -> list[Names]:
    """What each statement may do, through the notebook's functions too."""
    functions: dict[str, list[Names]] = {}
    for statement in statements:
        if any(statement.when_called):
            for name in statement.now.changes:
                functions.setdefault(name, []).append(statement.when_called)
    complete = []
    for statement in statements:
        reached, seen = [statement.now], set[str]()
        for names in reached:
            for name in names.uses - seen:
                seen.add(name)
                reached += functions.get(name, ())
        complete.append(_together(reached) if len(reached) > 1 else statement.now)
    return complete


def needed(statements: Sequence[Effects], answer: Effects) -> list[int]:
    """The positions of the statements that the answer can depend on."""
    data = {name for each in statements if each.makes_data for name in each.now.changes}
    complete = _with_calls(statements)
    names = set(answer.now.uses | answer.when_called.uses)
    chosen: set[int] = set()
    while True:
        # Any use of a list or an array may change it, as `history.append(1)` does.
        changeable = names & data
        more = {
            position
            for position, does in enumerate(complete)
            if does.far_reaching or does.changes & names or does.uses & changeable
        } - chosen
        if not more:
            return sorted(chosen)
        chosen |= more
        for position in more:
            names |= complete[position].uses | statements[position].when_called.uses
            if statements[position].makes_data:  # It may give a second name to the same list.
                names |= complete[position].changes
            if statements[position].when_called.far_reaching:  # It may look up any name.
                names.update(*(each.now.changes for each in statements))
