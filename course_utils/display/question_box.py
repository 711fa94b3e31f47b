"""A graded question: its prompt, controls, buttons and feedback."""

from contextlib import suppress
from html import escape
from typing import Any

import anywidget
import ipywidgets

from course_utils.display import panel
from course_utils.display.assets import static
from course_utils.display.inputs import controls
from course_utils.display.outputs import NO_MATHS
from course_utils.display.replies import Result, hint_note, solution_note
from course_utils.display.still import LeavesStill
from course_utils.engine.questions import PredictThenRun, Question
from course_utils.learner import attempts


class _Fittings(anywidget.AnyWidget):
    """Shows nothing, and brings the question's style sheet and keyboard support."""

    _esm = static("keys.js", "question.js")
    _css = static("question.css")


class QuestionBox(LeavesStill, ipywidgets.VBox):
    """`result` is the outcome of the latest answer. `answer(...)` gives one from code."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self._controls = controls(question, self._check)
        self._feedback, self._help = ipywidgets.HTML(), ipywidgets.HTML()
        self._feedback.add_class("fd-feedback")
        verb = "Run and see" if isinstance(question, PredictThenRun) else "Check"
        self._check_button = ipywidgets.Button(description=verb).add_class("fd-check")
        self._check_button.on_click(lambda _: self._check())
        self._help_button = ipywidgets.Button(description="Hint")
        self._help_button.on_click(lambda _: self._give_help())
        self._hints_shown = 0
        prompt = ipywidgets.HTML(
            f'<div class="{NO_MATHS}">'
            f"{panel.paragraph(f'<strong>Question: {escape(question.title)}</strong>')}"
            f"{panel.paragraph(panel.inline(question.prompt))}</div>"
        )
        buttons = ipywidgets.HBox([self._check_button, self._help_button])
        super().__init__(
            [_Fittings(), prompt, self._controls.widget, buttons, self._feedback, self._help]
        )
        self.add_class("fd-question").add_class(f"fd-question-{question.id}")
        self._restore()

    def answer(self, answer: Any) -> Result:
        """Put an answer into the controls and press Check, as a learner would."""
        if (verdict := self.question.judge(answer)).status == "not_attempted":
            raise ValueError(verdict.headline)
        self._controls.set(answer)
        self._check_button.click()
        return self.result

    def _restore(self) -> None:
        self._saved = attempts.saved()
        answer = self._saved[self.question.id].answer
        self.result = Result(self.question, self.question.judge(answer), self._saved.notice)
        if self.result.status == "not_attempted":
            self._feedback.value = panel.notice_html(self._saved.notice)
        else:
            with suppress(ValueError):  # An answer given in code can lie beyond a slider's ends.
                self._controls.set(answer)
            self._feedback.value = self.result._repr_html_()

    def _check(self) -> None:
        answer = self._controls.get()
        verdict = self.question.judge(answer)
        self.result = Result(
            self.question, verdict, attempts.record(self.question, verdict, answer)
        )
        kept = verdict.status != "passed" and attempts.saved()[self.question.id].status == "passed"
        comfort = panel.paragraph("Your earlier right answer still counts.") if kept else ""
        self._feedback.value = _announced(self.result._repr_html_() + comfort)

    def _give_help(self) -> None:
        if self._hints_shown == len(self.question.hints):
            self._help.value = _announced(solution_note(self.question)._repr_html_())
            return
        self._hints_shown = attempts.take_hint(self.question)[self.question.id].hints
        self._help.value = _announced(hint_note(self.question, self._hints_shown)._repr_html_())
        last = self._hints_shown == len(self.question.hints)
        self._help_button.description = "Show the solution" if last else "Next hint"

    def still_html(self) -> str:
        html = panel.question_html(self.question, self._controls.picture())
        return panel.with_saved_answer(html, self.question, self._saved)

    def still_text(self) -> str:
        return panel.question_text(self.question)

    def mark(self) -> dict[str, Any]:
        return {"kind": "question", "exercise": self.question.id}


def _announced(html: str) -> str:
    """An alert is the one kind of live region that screen readers speak when it is inserted."""
    return f'<div role="alert">{html}</div>'
