"""An exercise that is answered with a function."""

import inspect
from dataclasses import dataclass

from course_utils.engine.exercise import Exercise
from course_utils.engine.spec import Spec


@dataclass(frozen=True, kw_only=True, eq=False)
class Code(Exercise):
    """Write the function named `id`. The lesson's text sets the task."""

    spec: Spec
    returns: str  # The stub's docstring.

    @property
    def header(self) -> str:
        names = ", ".join(inspect.signature(self.spec.reference).parameters)
        return f'def {self.id}({names}):\n    """{self.returns}"""\n'

    @property
    def stub(self) -> str:
        return f"{self.header}    ...  # Replace the dots with your code."

    @property
    def body(self) -> str:
        """The reference function's own lines, below its docstring."""
        return inspect.getsource(self.spec.reference).split('"""\n', 1)[1].rstrip()

    @property
    def solution(self) -> str:
        return self.header + self.body
