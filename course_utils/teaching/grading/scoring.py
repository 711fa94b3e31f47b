"""Grade one submission. Verdicts are reached here, outside the sandbox, as in the notebook."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from course_utils.engine.code import Code
from course_utils.engine.exercise import Exercise, Lesson
from course_utils.engine.judge import judge
from course_utils.engine.questions import Question
from course_utils.engine.verdict import Verdict
from course_utils.scoring.files import File, NeedsReview
from course_utils.teaching.grading.observer import Observer, Sighting
from course_utils.teaching.grading.results import Graded, Mark, mark_of
from course_utils.teaching.grading.sandbox import Sandbox
from course_utils.teaching.grading.work import Work, read_work

_LONGEST_ANSWER = 5000
_NOT_FOUND = Verdict("not_attempted", "No answer was handed in.")
_FAULTS = ("MemoryError", "input() waits", "stops the program")


@cache
def _task(exercise: Code, seed: int) -> dict[str, Any]:
    return exercise.spec.task(seed)


def _rank(mark: Mark) -> tuple[bool, bool, bool]:
    # A NameError may only mean that a cell is out of order, so another reading can say more.
    return mark.status == "passed", mark.status == "failed", "NameError" not in mark.message


def _best(marks: Iterable[Mark], exercise: Exercise) -> Mark:
    """The first that passes, without looking further, or else the most telling."""
    seen = []
    for mark in marks:
        if mark.points:
            return mark
        seen.append(mark)
    return max(seen, key=_rank, default=replace(mark_of(exercise, _NOT_FOUND), unusable=True))


@lru_cache(maxsize=1024)  # A class gives few different answers, and some take a descent to judge.
def _question_mark(question: Question, answer: str) -> Mark:
    try:
        verdict = question.judge(json.loads(answer))
    except (TypeError, ArithmeticError, RecursionError):
        verdict = _NOT_FOUND
    return mark_of(question, verdict, json.loads(answer))


def _mark_question(question: Question, work: Work) -> Mark:
    answers = (json.dumps(answer) for answer in work.answers_to(question.id))
    marks = (_question_mark(question, text) for text in answers if len(text) <= _LONGEST_ANSWER)
    return _best(marks, question)


def _code_verdict(exercise: Code, seed: int, sighting: Sighting) -> tuple[Verdict, bool]:
    """The verdict, and whether the function is unusable and not merely wrong."""
    name, observation = exercise.id, sighting.observation
    if sighting.fault:
        return Verdict("failed", f"`{name}` could not be checked: it {sighting.fault}."), True
    if sighting.syntax_error and observation in (None, {"untouched": True}):
        return Verdict(
            "failed", f"The cell with `{name}` cannot run. {sighting.syntax_error}"
        ), True
    if observation is None:
        return replace(_NOT_FOUND, status="failed") if sighting.lacking else _NOT_FOUND, True
    verdict = judge(exercise.spec, seed, observation)
    late = any("late" in call for call in observation.get("calls", ()))
    return verdict, late or any(fault in str(verdict.crash) for fault in _FAULTS)


def _code_mark(exercise: Code, lesson: Lesson, seed: int, sighting: Sighting) -> Mark:
    try:
        verdict, unusable = _code_verdict(exercise, seed, sighting)
        notes = list(verdict.notes)
        if sighting.lacking and verdict.status == "failed":
            notes.append(f"A cell above it needs what the grader lacks. {sighting.lacking}")
        if unusable and _is_built_on(exercise, lesson):
            notes.append("Later exercises were checked with the course's function in its place.")
        mark = mark_of(exercise, replace(verdict, notes=tuple(notes)))
    except Exception:  # The observation was made beside submitted code, so it can be anything.
        return _code_mark(exercise, lesson, seed, Sighting(fault="interfered with the checker"))
    return replace(mark, unusable=unusable)


def _mark_lesson(lesson: Lesson, work: Work, seed: int, observer: Observer) -> Iterator[Mark]:
    # The course's functions stand in for unusable ones, so that a fault costs one exercise only.
    replaced: dict[str, str] = {}
    for exercise in lesson.exercises:
        if isinstance(exercise, Question):
            yield _mark_question(exercise, work)
            continue
        assert isinstance(exercise, Code)
        task = _task(exercise, seed)
        marks = (
            _code_mark(exercise, lesson, seed, sighting)
            for notebook in work.notebooks_for(lesson, exercise.id)
            for sighting in observer.sightings(notebook, exercise.id, task, replaced)
        )
        mark = _best(marks, exercise)
        if mark.unusable:
            replaced[exercise.id] = task["reference"]
        yield mark


def _is_built_on(exercise: Code, lesson: Lesson) -> bool:
    later = (each for each in lesson.exercises if isinstance(each, Code))
    return any(exercise.spec in each.spec.earlier for each in later)


def _notes(work: Work, lessons: Sequence[Lesson]) -> Iterator[str]:
    copies = {lesson.id: [n for n in work.notebooks if n.is_of(lesson)] for lesson in lessons}
    if missing := [lesson for lesson, found in copies.items() if not found]:
        yield f"No notebook for {', '.join(missing)}."
    for lesson, found in copies.items():
        if len(found) > 1:
            ordered = len({notebook.upload for notebook in found}) == len(found)
            counts = "the last upload counts" if ordered else "the better answer counts"
            yield f"{len(found)} notebooks for {lesson}: {counts}."


def grade_files(
    files: Sequence[File], lessons: Sequence[Lesson], seed: int, sandbox: Sandbox
) -> Graded:
    """The result for one student's files."""
    try:
        work = read_work(files, lessons)
        with closing(Observer(sandbox, work)) as observer:
            marks = [m for lesson in lessons for m in _mark_lesson(lesson, work, seed, observer)]
    except NeedsReview as reason:
        return Graded(problem=str(reason))
    return Graded(tuple(marks), tuple(_notes(work, lessons)))
