"""What grading a submission comes to, as plain values that survive a trip through JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from course_utils.engine.verdict import Cause, Section, Status, Verdict
from course_utils.teaching.grading.entries import printable

_LONGEST_TEXT = 2000


@dataclass(frozen=True)
class Mark:
    """The outcome of one exercise. In `headline` and `notes`, backticks mark code."""

    exercise: str
    status: Status
    headline: str
    message: str  # All of it as plain text.
    causes: tuple[Cause, ...] = ()
    notes: tuple[str, ...] = ()
    evidence: str = ""  # The error and the failing example.
    unusable: bool = False  # A function that is missing, hangs or exits, and is not merely wrong.

    @property
    def points(self) -> int:
        return int(self.status == "passed")


@dataclass(frozen=True)
class Result:
    """A mark for every exercise, or else the reason why a person has to look."""

    marks: tuple[Mark, ...] = ()
    notes: tuple[str, ...] = ()
    problem: str = ""


def _tamed(text: object) -> str:
    return printable(str(text)[:_LONGEST_TEXT])


def mark_of(exercise: str, verdict: Verdict) -> Mark:
    """A verdict as text that is fit to store, although submitted code chose parts of it."""
    return Mark(
        exercise,
        verdict.status,
        _tamed(verdict.headline),
        _tamed(verdict.message),
        verdict.causes,
        tuple(map(_tamed, verdict.notes[:10])),
        _tamed("\n".join(str(part) for part in (verdict.crash, verdict.example) if part)),
    )


def result_from(stored: Mapping[str, Any]) -> Result:
    """A result from its fields, as JSON gives them back."""

    def mark(fields: Mapping[str, Any]) -> Mark:
        causes = (Cause(**{**c, "section": Section(**c["section"])}) for c in fields["causes"])
        return Mark(**{**fields, "causes": tuple(causes), "notes": tuple(fields["notes"])})

    return Result(tuple(map(mark, stored["marks"])), tuple(stored["notes"]), stored["problem"])
