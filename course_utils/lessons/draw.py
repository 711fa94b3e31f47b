"""The still pictures, as the lessons call them: `draw.two_lines()`."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from course_utils.lessons import LESSONS


def __getattr__(name: str) -> Any:
    for module in (f"course_utils.lessons.{lesson.id}.figures" for lesson in LESSONS):
        if name[0] != "_" and find_spec(module) and hasattr(import_module(module), name):
            return getattr(import_module(module), name)
    raise AttributeError(f"No lesson has a picture called {name!r}.")
