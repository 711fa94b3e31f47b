"""A pytest plugin for `course verify`."""

import sys
from typing import Any

import nbval.kernel

from course_utils.display.outputs import MARK
from course_utils.teaching.forked_kernels import ForkingManager


def pytest_configure() -> None:
    if sys.platform == "linux":  # Elsewhere there is no fork, or system libraries do not bear one.
        nbval.kernel.KernelManager = ForkingManager


def pytest_collectstart(collector: Any) -> None:
    """nbval can only compare text, and our mark is a JSON object that repeats the text."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += (MARK,)
