"""The helper package of First Descent, a first week of machine learning."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from course_utils.data import bundled as datasets
    from course_utils.data.table import load_table
    from course_utils.figures import draw
    from course_utils.learner import ask, check, diagnose, hint, solution, summary
    from course_utils.training import fit
    from course_utils.widgets import explore
    from course_utils.widgets.upload import upload_table

__all__ = [
    "ask",
    "check",
    "datasets",
    "diagnose",
    "draw",
    "explore",
    "fit",
    "hint",
    "load_table",
    "solution",
    "summary",
    "upload_table",
]

# Each name loads on first use, so that a script which only checks an answer never waits for
# matplotlib or the widgets.
_MODULES = {"datasets": "data.bundled", "draw": "figures.draw", "explore": "widgets.explore"}
_FUNCTIONS = {
    **dict.fromkeys(["ask", "check", "diagnose", "hint", "solution", "summary"], "learner"),
    "fit": "training",
    "load_table": "data.table",
    "upload_table": "widgets.upload",
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"{__name__}.{_MODULES[name]}")
    if name in _FUNCTIONS:
        return getattr(import_module(f"{__name__}.{_FUNCTIONS[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
