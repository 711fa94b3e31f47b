"""Bring the stills in a notebook file up to date, without a kernel."""

from collections.abc import Mapping
from typing import Any

from course_utils.display import outputs, panel
from course_utils.engine.questions import Question
from course_utils.learner import scores
from course_utils.learner.progress import Progress
from course_utils.lessons import EXERCISES, LESSONS


def refresh(notebook: Mapping[str, Any], saved: Progress) -> None:
    """Make the notebook's questions and summary say what the saved progress says."""
    lessons = {lesson.id: lesson for lesson in LESSONS}
    for data in outputs.marked_outputs(notebook):
        mark = data[outputs.MARK]
        if lesson := lessons.get(mark.get("lesson")):
            html, text = panel.summary_html(lesson, saved), scores.lesson_text(lesson, saved)
            fresh = panel.summary_mark(lesson, saved)
            # A notebook that was moved to another folder may hold the only copy of an answer.
            fresh["answers"] = mark.get("answers", {}) | fresh["answers"]
            data.update({**outputs.still_bundle(html, text), outputs.MARK: fresh})
        elif isinstance(question := EXERCISES.get(mark.get("exercise")), Question):
            data["text/html"] = panel.with_saved_answer("".join(data["text/html"]), question, saved)
