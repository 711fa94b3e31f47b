"""The grades as files that a spreadsheet, Canvas, Moodle, Blackboard or Gradescope reads."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from course_utils.teaching.grading.results import Result
from course_utils.teaching.grading.roster import Student

Table = list[Sequence[object]]

_MOODLE_COLUMNS = ("Identifier", "Grade", "Last modified (grade)")


@dataclass(frozen=True)
class Grade:
    """A student's points without the feedback, small enough to keep for a class of any size."""

    student: Student
    points: tuple[int, ...]  # Empty when it needs review.
    notes: tuple[str, ...]
    problem: str

    @property
    def status(self) -> str:
        return "needs_review" if self.problem else "graded"

    @property
    def total(self) -> int | None:
        return None if self.problem else sum(self.points)


def _as_text(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    formula = isinstance(cell, str) and re.match(r"[\t\r]|\s*[=+\-@]", cell) and cell != "-"
    return f"'{cell}" if formula else cell


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """The rows as CSV, with None as an empty cell."""
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue()


def grades_table(grades: Sequence[Grade], exercises: Sequence[str]) -> Table:
    """Each student's total, and their points for each exercise."""
    blank = [None] * len(exercises)
    return [
        ["student", "status", "total", "max", *exercises],
        *(
            [g.student.label, g.status, g.total, len(exercises), *(g.points or blank)]
            for g in grades
        ),
    ]


def submissions_table(grades: Sequence[Grade]) -> Table:
    """What else is known of each submission: why it needs review, and whether it was late."""
    rows: Table = [
        ["student", "status", "reason", "late", "attempts", "handed_in", "notes", "page"]
    ]
    for grade in grades:
        student = grade.student
        timing = ["late" if student.late else "", student.attempts, student.handed_in]
        page = f"feedback/{student.file_name}.html"
        rows.append(
            [student.label, grade.status, grade.problem, *timing, " ".join(grade.notes), page]
        )
    return rows


def canvas_table(grades: Sequence[Grade], assignment: str, maximum: int) -> Table:
    """For Grades > Import. Canvas matches a row by its ID, and a column by its title."""
    return [
        ["Student", "ID", "Section", assignment],
        ["Points Possible", "", "", maximum],
        *([g.student.name, g.student.id, "", g.total] for g in grades),
    ]


def blackboard_table(grades: Sequence[Grade], assignment: str) -> Table:
    """For Work Offline > Upload. Blackboard matches a row by its username."""
    return [["Username", assignment], *([g.student.id, g.total] for g in grades)]


def _participant(identifier: str) -> str:
    return identifier.strip().rpartition(" ")[2]


@dataclass(frozen=True)
class Worksheet:
    """Moodle's offline grading worksheet."""

    columns: Sequence[str]
    rows: Sequence[Mapping[str, str]]

    @property
    def late(self) -> set[str]:
        """The participants whose status reads like "Submitted for grading - 2 hours late"."""
        late = (row for row in self.rows if re.search(r"\blate\b", row.get("Status", "")))
        return {_participant(row["Identifier"]) for row in late}


def read_worksheet(path: Path) -> Worksheet:
    """The worksheet that Moodle gave out, or ValueError."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file, restval="")
            worksheet = Worksheet(reader.fieldnames or [], list(reader))
    except (OSError, UnicodeError, csv.Error) as error:
        raise ValueError(f"The worksheet {path} cannot be read: {error}") from error
    if missing := [column for column in _MOODLE_COLUMNS if column not in worksheet.columns]:
        raise ValueError(
            f"{path} has no column {missing[0]!r}. Download Moodle's grading worksheet with your "
            "language set to English, and upload it that way too."
        )
    for row in worksheet.rows:
        _moodle_maximum(row, 1)  # So that it fails now, and not after the grading.
    return worksheet


def _moodle_maximum(row: Mapping[str, str], ours: int) -> float:
    given = row.get("Maximum grade") or row.get("Maximum Grade")
    if row.get("Scale") or (given and not re.fullmatch(r"\d+([.,]\d+)?", given)):
        raise ValueError("The worksheet's maximum grade is not a number. Grade it by points.")
    return float(given.replace(",", ".")) if given else ours


def moodle_table(grades: Sequence[Grade], maximum: int, worksheet: Worksheet | None) -> Table:
    """For Upload grading worksheet. Moodle's own is filled in, scaled to its maximum grade."""
    identifier, grade_column, modified = _MOODLE_COLUMNS
    worksheet = worksheet or Worksheet([identifier, "Full name", grade_column, modified], [])
    rows = {_participant(row[identifier]): dict(row) for row in worksheet.rows}
    for grade in grades:
        id, name = grade.student.id, grade.student.name
        new = {identifier: f"Participant {id}", "Full name": name, modified: "-"}
        row = rows.setdefault(id or name, new)
        if grade.total is not None:
            scale = _moodle_maximum(next(iter(rows.values())), maximum) / maximum
            row[grade_column] = f"{round(grade.total * scale, 2):g}"
    columns = worksheet.columns
    return [columns, *([row.get(column, "") for column in columns] for row in rows.values())]


def gradescope_results(result: Result) -> dict[str, Any]:
    """The content of results.json. With no score, Gradescope has no 0 to record."""
    if result.problem:
        return {"output": f"This submission needs review. {result.problem}"}
    return {
        "score": sum(mark.points for mark in result.marks),
        "output": "\n".join(result.notes),
        "tests": [
            {"name": mark.exercise, "score": mark.points, "max_score": 1, "output": mark.message}
            for mark in result.marks
        ],
    }
