"""Run a notebook's statements as its kernel would, with nothing to display them on."""

import __future__

import ast
import builtins
import errno
import importlib
import linecache
import pkgutil
import sys
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

import course_utils
from course_utils.engine.observe import observe
from course_utils.teaching.grading.inside.answers import Notebook, Reading
from course_utils.teaching.grading.inside.confine import release_processes

_COMPUTING = {"datasets", "fit", "load_table"}  # The course's other names only display.
_OUT_OF_ROOM = {errno.ENOMEM, errno.ENOSPC, errno.EAGAIN, errno.EMFILE, errno.EFBIG}

solution: Any = None  # The reference function, while its public name is a decoy.


class _Display:
    """Stands in for anything that only shows something."""

    def __call__(self, *arguments: object, **options: object) -> "_Display":
        return self

    def __getattr__(self, name: str) -> "_Display":
        if name.startswith("__"):
            raise AttributeError(name)
        return self


def _withhold_solution(task: Mapping[str, Any]) -> dict[str, Any]:
    """Make the course's own solution useless to an answer, even to one that blinds the checker."""
    global solution
    solution = real = pkgutil.resolve_name(task["reference"])

    def decoy(*arguments: Any, **options: Any) -> None:
        real(*arguments, **options)  # Called all the same, so that the feedback can say so.

    setattr(sys.modules[real.__module__], real.__name__, decoy)
    return {**task, "reference": f"{__name__}:solution"}


def _undo_patches_later() -> Callable[[], None]:
    ours = (module for name, module in sys.modules.items() if name.startswith("course_utils"))
    saved = [(vars(module), dict(vars(module))) for module in ours]

    def undo() -> None:
        for namespace, values in saved:
            namespace.update(values)

    return undo


def _fresh_namespace(replaced: Mapping[str, str]) -> dict[str, Any]:
    vars(course_utils).update(dict.fromkeys(set(course_utils.__all__) - _COMPUTING, _Display()))
    vars(course_utils).update(yours_if_right=lambda exercise, answer: answer)
    vars(builtins).update(display=_Display(), get_ipython=_Display(), exit=sys.exit, quit=sys.exit)
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update({name: pkgutil.resolve_name(ours) for name, ours in replaced.items()})
    return vars(main)


def _execute(notebook: Notebook, position: int, namespace: dict[str, Any]) -> BaseException | None:
    node, cell = notebook.statements[position]
    name, source = f"<cell {cell + 1}>", notebook.cells[cell]
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    try:
        # Annotations stay unevaluated, as they would if the notebook had asked for that.
        flags = __future__.annotations.compiler_flag
        exec(compile(ast.Module([node], []), name, "exec", flags), namespace)
    except BaseException as error:
        if isinstance(error, MemoryError) or getattr(error, "errno", None) in _OUT_OF_ROOM:
            raise  # What it took is still taken, so the grader starts again without it.
        return error
    return None


def observe_reading(
    notebook: Notebook,
    reading: Reading,
    task: Mapping[str, Any],
    replaced: Mapping[str, str],
    say: Callable[..., None],
) -> None:
    """Say what is running, what fails, and at last the observation. This spoils the process."""
    task = _withhold_solution(task)
    namespace = _fresh_namespace(replaced)
    undo_patches = _undo_patches_later()
    waiting = reading.positions
    while waiting:
        too_early = []  # A cell may have been moved above the one that it needs.
        for position in waiting:
            say(running=position)
            error = _execute(notebook, position, namespace)
            undo_patches()
            if isinstance(error, ImportError | OSError):  # The learner's machine may have had it.
                say(lacking=f"{type(error).__name__}: {error}"[:300])
            if isinstance(error, NameError | ModuleNotFoundError):
                too_early.append(position)
                importlib.invalidate_caches()  # A cell may have only just written the module.
        waiting = too_early if len(too_early) < len(waiting) else []
    say(running=None)
    release_processes()
    try:
        answer = eval(reading.expression, namespace)
    except Exception:
        say(observation=None)
    else:
        say(observation=observe(answer, task))
