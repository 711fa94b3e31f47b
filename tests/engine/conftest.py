import itertools
import linecache
import textwrap

import numpy as np
import pytest

from course_utils import check

_cells = itertools.count()


@pytest.fixture
def check_source(folder):
    """Run source as a notebook cell would, and check the function that it defines."""

    def run(exercise, source, seed=0):
        source, name = textwrap.dedent(source).strip(), f"<cell {next(_cells)}>"
        linecache.cache[name] = (len(source), None, source.splitlines(True), name)
        namespace = {"np": np}
        exec(compile(source, name, "exec"), namespace)
        return check(exercise, namespace[exercise], seed=seed)

    return run
