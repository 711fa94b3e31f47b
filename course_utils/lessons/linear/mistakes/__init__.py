"""Every mistake that the checker can name. To add one, declare it in the module where it fits."""

from course_utils.engine.evidence import Evidence
from course_utils.engine.verdict import Cause
from course_utils.lessons import _SECTIONS
from course_utils.lessons.linear.mistakes import (
    arithmetic,
    formulas,
    functions,
    loops,
    steps,
    training,
)
from course_utils.lessons.linear.mistakes.declare import Rank

# Where two fit, the earlier is named first.
MISTAKES = (
    *functions.MISTAKES,
    *arithmetic.MISTAKES,
    *steps.MISTAKES,
    *loops.MISTAKES,
    *formulas.MISTAKES,
    *training.MISTAKES,
)


def causes(evidence: Evidence) -> tuple[Cause, ...]:
    """The mistakes that fit all the evidence: none, one, or several that behave alike."""
    name = evidence.spec.name
    possible = [m for m in MISTAKES if m.exercises is None or name in m.exercises]
    for rank in Rank:
        if found := [m for m in possible if m.rank is rank and m.fits(evidence)]:
            return tuple(Cause(m.id, m.title, m.message, _SECTIONS[m.section]) for m in found)
    return ()
