"""Call an answer on its probes and record what happens, as plain data.

This is the only part of checking that runs beside the learner's code, in the kernel or in the
grading sandbox. Whether the answer passes is decided elsewhere, from the recorded values.
"""

import itertools
import linecache
import pkgutil
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from course_utils.engine.guard import OutOfTime, guarded
from course_utils.engine.reading import is_untouched, outside_names, own_functions, read_code
from course_utils.engine.values import Probe, agrees, arguments, as_part, noise, plain
from course_utils.lessons.linear.examples import Examples

Task = Mapping[str, Any]  # From `Spec.task`.
Record = dict[str, Any]

CALL_SECONDS = 2.0
_ALL_CALLS_SECONDS = 4.0
_EXPERIMENT_SECONDS = 0.5
_MOST_EXPERIMENTS = 150


def observe(answer: object, task: Task, seconds: float = CALL_SECONDS) -> Record:
    """Everything that judging needs to know about an answer."""
    if not callable(answer):
        return {"not_callable": type(answer).__name__}
    if is_untouched(answer):
        return {"untouched": True}
    functions = own_functions(answer)
    before = _memory(functions)
    deadline = time.monotonic() + _ALL_CALLS_SECONDS
    calls: list[Record] = []
    for probe in task["probes"]:
        calls.append(_call(answer, probe, task, seconds))
        if "late" in calls[-1] or time.monotonic() > deadline:
            break
    if all(_is_right(*pair, task) for pair in zip(calls, task["probes"], strict=False)):
        return {"calls": calls}
    return {
        "calls": calls,
        "code": read_code(functions),
        "remembers": _memory(functions) != before,
        **_try_variables(answer, functions, task),
        **_try_earlier(answer, functions, task),
    }


def _call(answer: Callable[..., Any], probe: Probe, task: Task, seconds: float) -> Record:
    given = arguments(probe)
    record: Record = {}
    solution = _identity(_reference(task).__code__)

    def notice_solution(frame: FrameType, event: str, argument: object) -> None:
        if _identity(frame.f_code) == solution:
            record["borrowed"] = True

    def work() -> Any:
        sys.settrace(notice_solution)  # For this thread only, which ends with the call.
        return plain(answer(*given))

    try:
        record["value"] = guarded(work, seconds)
    except OutOfTime as late:
        record["late"] = "looping" if late.looping else "waiting"
    except Exception as error:
        record["crash"] = _crash(error, answer)
    pairs = zip(probe.items(), given, strict=True)
    changed = [name for (name, was), now in pairs if isinstance(was, list) and now.tolist() != was]
    return {**record, "changed": changed} if changed else record


def _reference(task: Task) -> Any:
    return pkgutil.resolve_name(task["reference"])


def _identity(code: Any) -> tuple[str, str]:
    return code.co_filename, code.co_name


def _crash(error: Exception, answer: object) -> Record:
    crash: Record = {"kind": type(error).__name__, "text": str(error)[:300]}
    for frame, line in traceback.walk_tb(error.__traceback__):
        # A call that fails on the way in, as in endless recursion, is the caller's line.
        entering = line == frame.f_code.co_firstlineno and "line" in crash
        if frame.f_globals is getattr(answer, "__globals__", None) and not entering:
            source = linecache.getline(frame.f_code.co_filename, line).strip()[:200]
            name = frame.f_code.co_qualname.partition(".<locals>")[0]
            crash.update(function=name, line=line, source=source)
    return crash


def _is_right(call: Record, probe: Probe, task: Task) -> bool:
    if "value" not in call or "changed" in call:
        return False
    want = _reference(task)(*arguments(probe))
    return agrees(call["value"], want, task["results"], noise(probe))


def _data(functions: list[FunctionType]) -> dict[str, Any]:
    """The notebook variables in use that hold numbers."""
    return {
        name: value
        for function in functions
        for name, value in outside_names(function).items()
        if isinstance(value, int | float | np.number | np.ndarray | list | tuple | Examples)
        and not isinstance(value, bool)
    }


def _memory(functions: list[FunctionType]) -> str:
    """The places where a function can keep something from one call to the next."""
    kept = [(function.__defaults__, *vars(function).values()) for function in functions]
    return repr([plain(value) for value in (*_data(functions).values(), *kept)])


@contextmanager
def _replaced(namespace: dict[str, Any], values: Mapping[str, Any]) -> Iterator[None]:
    saved = {name: namespace[name] for name in values}
    namespace.update(values)
    try:
        yield
    finally:
        namespace.update(saved)


def _mended(answer: Any, task: Task, change: Callable[[Probe], Mapping[str, Any]]) -> bool:
    """Whether the answer is right on every probe once some notebook variables are changed."""
    for probe in task["probes"]:
        with _replaced(answer.__globals__, change(probe)):
            call = _call(answer, probe, task, _EXPERIMENT_SECONDS)
        if not _is_right(call, probe, task):
            return False
    return True


def _offered(probe: Probe) -> dict[str, Any]:
    """What a notebook variable may stand in for: an argument, m, or the whole training set."""
    offered = dict(zip(probe, arguments(probe), strict=True))
    if (x := offered.get("x")) is None:
        return offered
    return {**offered, "m": len(x), "examples": Examples(x, offered.get("y", x))}


def _form(value: object) -> int | str | None:
    """What two values must share for one to stand in for the other."""
    if isinstance(value, Examples):
        return "examples"
    return part.ndim if (part := as_part(value)) is not None and part.size else None


def _try_variables(answer: object, functions: list[FunctionType], task: Task) -> Record:
    """Find notebook variables that stand where arguments belong, by giving them those values."""
    data = {name: value for name, value in _data(functions).items() if _form(value) is not None}
    variables = {name: float(value) if _form(value) == 0 else None for name, value in data.items()}
    offered = _offered(task["probes"][0])
    choices = [
        [None, *(role for role in offered if _form(offered[role]) == _form(value))]
        for value in data.values()
    ]
    deadline = time.monotonic() + _EXPERIMENT_SECONDS
    for roles in itertools.islice(itertools.product(*choices), 1, _MOST_EXPERIMENTS):
        cast = {name: role for name, role in zip(data, roles, strict=True) if role}

        def change(probe: Probe, cast: dict[str, str] = cast) -> dict[str, Any]:
            return {name: _offered(probe)[role] for name, role in cast.items()}

        if len(set(cast.values())) == len(cast) and _mended(answer, task, change):
            return {"variables": variables, "stand_ins": cast}
        if time.monotonic() > deadline:
            break
    return {"variables": variables}


def _try_earlier(answer: object, functions: list[FunctionType], task: Task) -> Record:
    """Observe the learner's functions from earlier exercises, if the fault lies in them."""
    reached = {name: value for f in functions for name, value in outside_names(f).items()}
    used = {
        name: earlier
        for name, earlier in task["earlier"].items()
        if any(reached.get(name) is function for function in functions[1:])
    }
    ours = {name: _reference(earlier) for name, earlier in used.items()}
    unwritten = any(is_untouched(reached[name]) for name in used)
    if not used or not (unwritten or _mended(answer, task, lambda probe: ours)):
        return {}
    return {
        "earlier": {
            name: observe(reached[name], earlier, _EXPERIMENT_SECONDS)
            for name, earlier in used.items()
        }
    }
