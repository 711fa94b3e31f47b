"""Judge the functions in one notebook. This happens away from its code, and trusts none of it."""

import re
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from course_utils.engine.code import Code
from course_utils.engine.conversation import Reply, Request
from course_utils.engine.exercise import Exercise
from course_utils.engine.judge import Ask, examine, task_for
from course_utils.engine.sealed import try_example
from course_utils.engine.verdict import Verdict
from course_utils.scoring.files import NeedsReview
from course_utils.scoring.job import CellError, Fault, Job, Offer, Ruling, Runner, Solution

STATEMENT_LINES = 20_000_000
NOTEBOOK_SECONDS = 900
NO_ANSWER = Verdict("not_attempted", "No answer was handed in.")
_NO_MODULE = re.compile(r"ModuleNotFoundError: No module named '([\w.]{1,80})'")
_STOPS = ("MemoryError", "input() waits", "stops the program")
_STOOD_IN = "Later exercises were checked with the course's function in its place."
_OUT_OF_ORDER = "It passes as the notebook stands at its end, though not at its last `check`."


@dataclass(frozen=True)
class CodeAnswer:
    """A function, and what came of it."""

    verdict: Verdict = NO_ANSWER
    source: str = ""
    unusable: bool = False


class _Occasion(NamedTuple):
    """An offer, as it will come again if the notebook is run again."""

    offer: Offer
    statement: str
    repeats: int
    after_end: bool  # Run All had finished.


def best(answers: Iterable[CodeAnswer]) -> CodeAnswer:
    """The first that passes, or else the most telling."""

    def rank(answer: CodeAnswer) -> tuple[bool, ...]:
        # A NameError may only mean that a cell is out of order, so another try can say more.
        status, crash = answer.verdict.status, str(answer.verdict.crash)
        return status in ("passed", "saved"), status == "failed", "NameError" not in crash

    return max(answers, key=rank, default=CodeAnswer())


def _could_not(exercise: str, fault: Fault) -> CodeAnswer:
    headline = f"`{exercise}` could not be checked: it {fault}."
    return CodeAnswer(
        Verdict("failed", headline, unfinished="clock" if fault.late else ""), "", True
    )


class NotebookJudge:
    """Runs a notebook, again without whatever brings it down, and keeps the verdicts."""

    def __init__(self, exercises: Sequence[Code], others: Iterable[Exercise], seed: int) -> None:
        self.exercises = {exercise.id: exercise for exercise in exercises}
        self._others, self._seed = tuple(others), seed
        self._answers: dict[_Occasion, CodeAnswer] = {}
        self.errors: dict[CellError, None] = {}
        self._offers = Counter[tuple[str, Offer]]()
        self._statement: str | None = None
        self._cells: Sequence[str] = ()
        self._deadline = time.monotonic() + NOTEBOOK_SECONDS
        self._broke: Exception | None = None
        self._last_fault: Fault | None = None
        self._in_answer = self._ended = self._late = False

    def run(
        self, runner: Runner, cells: tuple[str, ...], files: dict[str, bytes], folder: str
    ) -> None:
        """Run the notebook to its end, or raise NeedsReview."""
        solutions = {
            name: None
            if each.held_version
            else Solution(task_for(each, self._seed).solution, each.solution)
            for name, each in self.exercises.items()
        }
        job, self._cells = Job(cells, files, folder, solutions, STATEMENT_LINES), cells
        while True:
            self._offers.clear()
            self._statement, self._in_answer, self._ended = None, False, False
            try:
                runner(job, self)
                break
            except Fault as fault:
                self._late |= fault.late
                if self._statement is None:
                    raise NeedsReview(f"Its code cannot be run: the attempt {fault}.") from fault
                if self._in_answer:
                    continue  # Its verdict is kept, so that answer is not called again.
                if self._statement in job.left_out:
                    self._last_fault = fault
                    break
                job = replace(job, left_out=job.left_out | {self._statement})
            except RuntimeError as error:
                self._broke = error
                break
        if self._broke:
            raise NeedsReview(f"Checking it failed, by our fault: {self._broke!r:.300}")

    def starting(self, statement: str) -> None:
        if time.monotonic() > self._deadline:
            raise NeedsReview(f"One notebook ran for over {NOTEBOOK_SECONDS // 60} minutes.")
        self._statement, self._in_answer = statement, False
        self._ended |= not statement

    def failed(self, error: CellError) -> None:
        self.errors[error] = None
        self._late |= error.kind == "late"

    def rule(self, offer: Offer, ask: Ask) -> Ruling:
        self.starting(statement := self._statement or "")
        if offer.exercise not in self.exercises:
            return Ruling()
        self._offers[statement, offer] += 1
        key = _Occasion(offer, statement, self._offers[statement, offer], self._ended)
        if key not in self._answers:
            self._answers[key] = self._examine(offer, ask)
        verdict, unusable = self._answers[key].verdict, self._answers[key].unusable
        earned = self._counted(offer.exercise).verdict.status == "passed"
        return Ruling(
            verdict.status, verdict.mistake, verdict.message, verdict.lines, earned, unusable
        )

    def _examine(self, offer: Offer, ask: Ask) -> CodeAnswer:
        name, exercise = offer.exercise, self.exercises[offer.exercise]
        so_far = self._counted(name)
        explained = so_far.verdict.status == "failed" and "NameError" not in str(
            so_far.verdict.crash
        )
        feedback = offer.how == "checked" or (offer.how == "left" and not explained)
        # Feedback shows the shell right results, so the numbers are changed after each failure.
        seed = self._seed + 2 * sum(a.verdict.status == "failed" for a in self._answers.values())

        def watched(request: Request) -> Reply:
            try:
                return ask(request)
            except Fault:
                self._in_answer = True
                raise

        verdict = NO_ANSWER
        try:
            if offer.how == "missing":
                pass
            elif exercise.sealed:
                verdict = try_example(exercise, watched)
            else:
                verdict = examine(exercise, seed, watched, self._others, feedback=feedback)
        except Fault as fault:
            return replace(_could_not(name, fault), source=offer.source)
        except Exception as error:  # Raised here, it might end up as the error of a cell.
            self._broke = error
        if verdict.status == "not_attempted" and (broken := self._broken_cell(name)):
            return broken
        stops = bool(verdict.unfinished) or any(each in str(verdict.crash) for each in _STOPS)
        unusable = offer.how == "missing" or (stops and not verdict.earlier)
        return CodeAnswer(verdict, offer.source, unusable)

    def _broken_cell(self, name: str) -> CodeAnswer | None:
        for error in self.errors:
            source = self._cells[error.cell] if 0 <= error.cell < len(self._cells) else ""
            if error.kind == "own" and re.search(rf"\bdef\s+{name}\b", source):
                headline = f"The cell with `{name}` cannot run. {error.text}"
                return CodeAnswer(Verdict("failed", headline), source, True)
        return None

    def _offered(self, name: str) -> tuple[list[CodeAnswer], list[CodeAnswer]]:
        """Each function at its last `check` under Run All, latest first, and all later tries."""
        checked: dict[str, CodeAnswer] = {}
        later: list[CodeAnswer] = []
        for (offer, _, _, after_end), answer in self._answers.items():
            if offer.exercise != name or offer.how == "used":
                continue
            if after_end:
                later.append(answer)
            elif answer.verdict.status != "not_attempted":
                checked.pop(offer.name, None)
                checked[offer.name] = answer
        return list(reversed(checked.values())), later

    def _counted(self, name: str) -> CodeAnswer:
        checked, later = self._offered(name)
        return best([*checked, *later])

    def answer(self, name: str) -> CodeAnswer:
        """The answer that counts, with notes on anything that its cell did not show."""
        counted, checked = self._counted(name), self._offered(name)[0]
        if counted.verdict is NO_ANSWER and self._last_fault:
            return _could_not(name, self._last_fault)
        notes = list(counted.verdict.notes)
        if counted.verdict.status == "passed" and checked and best(checked) is not counted:
            notes.append(_OUT_OF_ORDER)
        elif counted.verdict.status == "failed":
            lacking = [error.text for error in self.errors if error.kind == "lacking"]
            notes += [f"A cell needs what the grader lacks. {text}" for text in lacking[:3]]
        if (
            counted.unusable
            and name != list(self.exercises)[-1]
            and not self.exercises[name].held_version
        ):
            notes.append(_STOOD_IN)
        return replace(counted, verdict=replace(counted.verdict, notes=tuple(notes)))

    @property
    def missing_modules(self) -> set[str]:
        crashes = (str(answer.verdict.crash) for answer in self._answers.values())
        texts = (*(error.text for error in self.errors), *crashes)
        return {found[1] for text in texts if (found := _NO_MODULE.search(text))}

    @property
    def timed_out(self) -> bool:
        """Whether running out of time may have cost a point."""
        late = self._late or any(answer.verdict.unfinished for answer in self._answers.values())
        return late and any(self._counted(e).verdict.status != "passed" for e in self.exercises)
