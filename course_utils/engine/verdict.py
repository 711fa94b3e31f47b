"""What judging an answer comes to, as plain values."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

Status = Literal["passed", "failed", "not_attempted"]


@dataclass(frozen=True)
class Section:
    """A heading in a lesson."""

    lesson: str
    heading: str

    @property
    def link(self) -> str:
        return f"{self.lesson}.ipynb#{self.heading.replace(' ', '-')}"

    def __str__(self) -> str:
        return f"lesson {self.lesson[:2]}, “{self.heading}”"


@dataclass(frozen=True)
class Cause:
    """A named mistake, and where the course teaches the point."""

    id: str
    title: str
    message: str
    section: Section


@dataclass(frozen=True)
class Crash:
    """An exception, and the learner's own line that led to it, if there is one."""

    kind: str
    text: str
    function: str = ""
    line: int = 0
    source: str = ""

    def __str__(self) -> str:
        place = f"In {self.function}, line {self.line}: {self.source}\n" if self.function else ""
        return f"{place}{self.kind}: {self.text}"


@dataclass(frozen=True)
class Comparison:
    """One result of a call: the learner's value beside the right one."""

    name: str
    theirs: Any
    right: Any
    agrees: bool

    @property
    def texts(self) -> tuple[str, str]:
        """Both values, with as many digits as it takes to show a difference."""
        for digits in (6, 10, 15):
            theirs, right = spell(self.theirs, digits), spell(self.right, digits)
            if self.agrees or theirs != right:
                break
        return theirs, right


@dataclass(frozen=True)
class Example:
    """A call on which the answer fails."""

    arguments: dict[str, Any]
    results: tuple[Comparison, ...]

    @property
    def call(self) -> str:
        return ", ".join(f"{name} = {spell(value)}" for name, value in self.arguments.items())

    def __str__(self) -> str:
        rows = ("  {}: yours {}, right {}".format(row.name, *row.texts) for row in self.results)
        return "\n".join([f"With {self.call}", *rows])


@dataclass(frozen=True)
class Verdict:
    """The outcome. In `headline`, `notes` and a cause's message, backticks mark code."""

    status: Status
    headline: str
    causes: tuple[Cause, ...] = ()  # More than one only where they behave alike.
    notes: tuple[str, ...] = ()
    crash: Crash | None = None
    example: Example | None = None

    @property
    def mistake(self) -> str | None:
        return self.causes[0].id if self.causes else None

    @property
    def message(self) -> str:
        causes = "\nOr, which looks the same from outside: ".join(
            f"{cause.title}. {cause.message} See {cause.section}." for cause in self.causes
        )
        parts = (self.headline, causes, self.crash, *self.notes, self.example)
        return "\n".join(str(part) for part in parts if part)


def spell(value: Any, digits: int = 6) -> str:
    """A value as a learner would write it, shortened if it is long."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, dict):
        return str(value.get("kind"))
    if isinstance(value, list):
        if len(value) > 8:
            start = ", ".join(spell(item, digits) for item in value[:3])
            return f"[{start}, … {len(value)} values]"
        return f"[{', '.join(spell(item, digits) for item in value)}]"
    return f"{value:.{digits}g}" if isinstance(value, float) else str(value)
