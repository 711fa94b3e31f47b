"""Scores by lesson, as text."""

from pathlib import Path

from course_utils.engine.exercise import Lesson
from course_utils.learner import progress
from course_utils.learner.progress import Progress
from course_utils.lessons import LESSONS

STATUS_WORDS = {"passed": "✓ passed", "failed": "✗ not yet", "not_attempted": "○ not attempted"}


def score(lesson: Lesson, saved: Progress) -> int:
    """How many of the lesson's exercises are passed."""
    return sum(saved[exercise.id].status == "passed" for exercise in lesson.exercises)


def lesson_text(lesson: Lesson, saved: Progress) -> str:
    """A lesson's score, and how each exercise stands."""
    rows = [f"  {STATUS_WORDS[saved[e.id].status]:<16} {e.title}" for e in lesson.exercises]
    heading = f"{lesson.title}: {score(lesson, saved)} of {len(lesson.exercises)}"
    return "\n".join([heading, *rows, saved.notice]).rstrip()


def course_text(folder: Path) -> str:
    """Every lesson's score in a learner's folder."""
    if not folder.is_dir():
        raise ValueError(f"There is no folder {folder}. Name the one that `course start` made.")
    saved = progress.read(folder)
    rows = [(lesson.id, score(lesson, saved), len(lesson.exercises)) for lesson in LESSONS]
    rows.append(("total", sum(row[1] for row in rows), sum(row[2] for row in rows)))
    lines = [f"{name:<30} {passed:>2} of {count}" for name, passed, count in rows]
    return "\n".join([*lines, saved.notice]).rstrip()
