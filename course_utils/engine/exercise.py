"""What every exercise has, and the lesson that holds them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from course_utils.engine.verdict import Section


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    """What every exercise has. Texts are Markdown. Each exercise is worth one point."""

    id: str
    title: str
    section: str  # The text of a heading.
    hints: tuple[str, ...]
    why: str  # The point of it: shown after a right answer, and with the solution.
    sections: Mapping[str, Section] = field(default_factory=dict)  # Filled in on loading.

    def link(self, heading: str = "") -> Section:
        """Where the course teaches this exercise, or where it has another heading."""
        return self.sections[heading or self.section]


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    exercises: tuple[Exercise, ...]
