"""What `check`, `hint` and `solution` hand back: text in a script, a panel in a notebook."""

from collections.abc import Callable
from dataclasses import dataclass

from course_utils.display import panel
from course_utils.engine.code import Code
from course_utils.engine.exercise import Exercise
from course_utils.engine.questions import Question
from course_utils.engine.verdict import Status, Verdict
from course_utils.lessons.linear.diagnose import Diagnosis


@dataclass(frozen=True, repr=False)
class Result:
    """The outcome of a check."""

    exercise: Exercise
    verdict: Verdict
    notice: str = ""
    picture: Callable[[], str] = str  # HTML, drawn only if the result is displayed.

    @property
    def status(self) -> Status:
        return self.verdict.status

    @property
    def mistake(self) -> str | None:
        return self.verdict.mistake

    @property
    def message(self) -> str:
        return "\n".join(filter(None, (self.verdict.message, self._next, self.notice)))

    @property
    def _next(self) -> str:
        if not isinstance(self.exercise, Code):
            return ""
        if self.status == "passed":
            return self.exercise.why
        return f'For help, run `hint("{self.exercise.id}")` in a new cell.'

    def __repr__(self) -> str:
        return f"{panel.HEADINGS[self.status]}. {self.message}"

    def _repr_html_(self) -> str:
        ending = panel.paragraph(panel.inline(self._next)) + panel.notice_html(self.notice)
        asked = isinstance(self.exercise, Question)
        return panel.verdict_html(self.verdict, in_widget=asked, extra=self.picture() + ending)


@dataclass(frozen=True, repr=False)
class Note:
    """A hint, a solution or a piece of advice."""

    heading: str
    paragraphs: tuple[str, ...]
    code: str = ""

    def __repr__(self) -> str:
        return "\n".join(filter(None, (self.heading, self.code, *self.paragraphs)))

    def _repr_html_(self) -> str:
        code = panel.code_block(self.code) if self.code else ""
        body = "".join(panel.paragraph(panel.inline(text)) for text in self.paragraphs)
        return panel.box("help", self.heading, code + body)


def hint_note(exercise: Exercise, count: int, *closing: str) -> Note:
    """The first `count` hints."""
    hints = (f"{number}. {text}" for number, text in enumerate(exercise.hints[:count], 1))
    return Note(f"Hint {count} of {len(exercise.hints)}", (*hints, *closing))


def solution_note(exercise: Exercise) -> Note:
    if isinstance(exercise, Question):
        return Note("Solution", (exercise.describe(exercise.model_answer), exercise.why))
    assert isinstance(exercise, Code)
    return Note("One solution", (exercise.why,), exercise.solution)


@dataclass(frozen=True, repr=False)
class Advice:
    """The diagnosis of a training run."""

    diagnosis: Diagnosis

    @property
    def findings(self) -> tuple[str, ...]:
        return self.diagnosis.findings

    @property
    def alpha(self) -> float | None:
        return self.diagnosis.alpha

    @property
    def _note(self) -> Note:
        return Note(self.diagnosis.headline, self.diagnosis.paragraphs)

    def __repr__(self) -> str:
        return repr(self._note)

    def _repr_html_(self) -> str:
        return self._note._repr_html_()
