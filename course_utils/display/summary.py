"""A lesson's score, which follows the learner's answers without being run again."""

from typing import Any

import ipywidgets

from course_utils.display import panel
from course_utils.display.still import LeavesStill
from course_utils.engine.exercise import Lesson
from course_utils.learner import attempts, scores
from course_utils.learner.progress import Progress


class Summary(LeavesStill, ipywidgets.HTML):
    """`score` of `total` exercises are passed."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.add_class("fd-summary")
        self._lesson = lesson
        self.total = len(lesson.exercises)
        self._show(attempts.saved())
        attempts.watchers[lesson.id] = self._show

    def _show(self, saved: Progress) -> None:
        self._saved = saved
        self.score = scores.score(self._lesson, saved)
        self.value = panel.summary_html(self._lesson, saved)

    def still_html(self) -> str:
        return str(self.value)

    def still_text(self) -> str:
        return scores.lesson_text(self._lesson, self._saved)

    def mark(self) -> dict[str, Any]:
        return panel.summary_mark(self._lesson, self._saved)
