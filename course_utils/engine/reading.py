"""The few things that only the learner's code can tell, read from its bytecode.

Bytecode is there for every function; source text is not.
"""

import dis
from collections.abc import Iterator
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any

_IDLE = {"RESUME", "NOP", "POP_TOP", "RETURN_VALUE", "COPY_FREE_VARS"}
_RESHAPING = {"reshape", "newaxis", "expand_dims", "atleast_2d", "vstack", "c_", "matrix", "outer"}


def is_untouched(function: object) -> bool:
    """Whether a function is still a stub: nothing but a docstring, `...` or `pass`."""
    if not isinstance(function, FunctionType):
        return False
    working = [
        op
        for op in dis.get_instructions(function)
        if op.opname not in _IDLE and not ("CONST" in op.opname and op.argval in (None, ...))
    ]
    return not working or working[0].argval == "NotImplementedError"


def _code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_objects(constant)


def instructions(function: FunctionType) -> list[dis.Instruction]:
    """The function's instructions, with those of its inner functions and comprehensions."""
    return [op for code in _code_objects(function.__code__) for op in dis.get_instructions(code)]


def outside_names(function: FunctionType) -> dict[str, Any]:
    """The notebook variables that the function uses, with their values."""
    names = (op.argval for op in instructions(function) if op.opname.endswith("_GLOBAL"))
    return {name: function.__globals__[name] for name in names if name in function.__globals__}


def own_functions(answer: object) -> list[FunctionType]:
    """The answer and every function from the same notebook that it can reach."""
    if not isinstance(answer, FunctionType):
        return []
    found = [answer]
    for function in found:
        for value in outside_names(function).values():
            own = isinstance(value, FunctionType) and value.__globals__ is answer.__globals__
            if own and value not in found:
                found.append(value)
    return found


def _numbers(value: object) -> Iterator[float]:
    if isinstance(value, tuple):
        for item in value:
            yield from _numbers(item)
    elif isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300:
        yield float(value)


def _is_literal(op: dis.Instruction) -> bool:
    return "CONST" in op.opname or op.opname == "LOAD_SMALL_INT"


def _is_word(op: dis.Instruction) -> bool:
    return op.opname.endswith(("_GLOBAL", "_ATTR", "_METHOD"))


def _floor_divides(before: dis.Instruction, op: dis.Instruction) -> bool:
    if op.opname == "BINARY_OP" and op.argrepr.startswith("//"):
        # `num_iters // 10` decides when to print, and is no mistake.
        return not (_is_literal(before) and isinstance(before.argval, int) and before.argval >= 10)
    # Python works out `1 // 2` while compiling. What is left is a 0 that is several letters wide.
    place = op.positions
    width = (place.end_col_offset or 0) - (place.col_offset or 0) if place else 0
    return _is_literal(op) and op.argval == 0 and type(op.argval) is int and 4 <= width <= 6


def _makes_columns(before: dis.Instruction, op: dis.Instruction) -> bool:
    """`reshape` and its like, `x[:, None]`, a shape `(m, 1)`, or a list of one in a list."""
    if _is_word(op):
        return op.argval in _RESHAPING
    if op.opname == "BUILD_TUPLE":
        return _is_literal(before) and before.argval in (None, 1)
    if _is_literal(op) and isinstance(op.argval, tuple):
        return None in op.argval or op.argval == (-1, 1)
    return before.opname == "BUILD_LIST" and before.arg == 1


def _returns_a_value(function: FunctionType) -> bool:
    return any(
        (op.opname == "RETURN_CONST" and op.argval is not None)
        or (op.opname == "RETURN_VALUE" and not (_is_literal(before) and before.argval is None))
        for before, op in pairwise(dis.get_instructions(function))
    )


def read_code(functions: list[FunctionType]) -> dict[str, Any]:
    """Plain facts about an answer and its helper functions."""
    ops = [op for function in functions for op in instructions(function)]
    typed = [op.argval for op in ops if _is_literal(op)] + [f.__defaults__ for f in functions]
    words = {op.argval for op in ops if _is_word(op)}
    return {
        "literals": sorted(set(_numbers(tuple(typed))))[:40],
        "words": sorted(words)[:200],
        "floor_divides": any(_floor_divides(*pair) for pair in pairwise(ops)),
        "makes_columns": any(_makes_columns(*pair) for pair in pairwise(ops)),
        "never_return": [f.__name__ for f in functions if not _returns_a_value(f)],
    }
