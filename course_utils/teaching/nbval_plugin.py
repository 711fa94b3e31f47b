"""A pytest plugin for `course verify`."""

from typing import Any

from course_utils.display.outputs import MARK


def pytest_collectstart(collector: Any) -> None:
    """nbval can only compare text, and our mark is a JSON object that repeats the text."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += (MARK,)
