"""The few things that only the learner's code can tell, read from its bytecode.

Bytecode is there for every function; source text is not.
"""

import dis
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

_IDLE = {"RESUME", "NOP", "POP_TOP", "RETURN_VALUE", "COPY_FREE_VARS"}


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
