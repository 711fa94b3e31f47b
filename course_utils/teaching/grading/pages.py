"""The feedback page of a student and the report on the class, each one self-contained file."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from course_utils.display.panel import inline
from course_utils.engine.exercise import Lesson
from course_utils.engine.verdict import Cause
from course_utils.teaching.grading.gradebooks import Grade
from course_utils.teaching.grading.records import Run
from course_utils.teaching.grading.results import Result

_MOST_BARS = 16
_MISTAKES_SHOWN = 10


@dataclass
class Tally:
    """Running counts over the class, so that no student's feedback has to be kept."""

    statuses: Counter[tuple[str, str]] = field(default_factory=Counter)
    students: Counter[str] = field(default_factory=Counter)  # By mistake.
    causes: dict[str, Cause] = field(default_factory=dict)
    places: dict[str, set[str]] = field(default_factory=dict)

    def add(self, result: Result) -> None:
        self.statuses.update((mark.exercise, mark.status) for mark in result.marks)
        # A mistake that spoils three exercises is still one student who made it.
        self.students.update({cause.id for mark in result.marks for cause in mark.causes})
        for mark in result.marks:
            for cause in mark.causes:
                # Not the first to arrive, so that the report is the same on every run.
                self.causes[cause.id] = min(self.causes.get(cause.id, cause), cause, key=repr)
                self.places.setdefault(cause.id, set()).add(mark.exercise)


@cache
def _template(name: str) -> Template:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["inline"] = lru_cache(1024)(lambda text: Markup(inline(text)))
    return environment.get_template(name)


def feedback_page(grade: Grade, result: Result, lessons: Sequence[Lesson], run: Run) -> str:
    """What one student got for each exercise, and why."""
    marks = {mark.exercise: mark for mark in result.marks}
    return _template("feedback.html").render(grade=grade, marks=marks, lessons=lessons, run=run)


def distribution(totals: Sequence[int], maximum: int) -> list[tuple[str, int]]:
    """How many totals fall in each of some ranges, counted down from full marks."""
    width = math.ceil((maximum + 1) / _MOST_BARS)
    ranges = [(max(high - width + 1, 0), high) for high in range(maximum, -1, -width)]
    return [
        (f"{low}–{high}" if low < high else str(low), sum(low <= t <= high for t in totals))
        for low, high in reversed(ranges)
    ]


def class_report(grades: Sequence[Grade], tally: Tally, lessons: Sequence[Lesson], run: Run) -> str:
    """The scores, the pass rates, and the mistakes with the sections to teach again."""
    totals = [grade.total for grade in grades if grade.total is not None]
    maximum = sum(len(lesson.exercises) for lesson in lessons)
    commonest = sorted(tally.students, key=lambda mistake: (-tally.students[mistake], mistake))
    return _template("report.html").render(
        grades=grades,
        graded=len(totals),
        median=statistics.median(totals) if totals else None,
        maximum=maximum,
        bars=distribution(totals, maximum),
        tally=tally,
        commonest=commonest[:_MISTAKES_SHOWN],
        rarer=commonest[_MISTAKES_SHOWN:],
        lessons=lessons,
        run=run,
    )
