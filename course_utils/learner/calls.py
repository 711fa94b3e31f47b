"""The functions that the lessons call to ask, check, help and keep score."""

import secrets
from functools import partial
from typing import TYPE_CHECKING, Any

from course_utils.display.replies import Advice, Note, Result, hint_note, solution_note
from course_utils.engine.code import Code
from course_utils.engine.errors import BadInput
from course_utils.engine.questions import Question
from course_utils.engine.verdict import Verdict
from course_utils.learner import attempts, progress
from course_utils.lessons import find_exercise, find_lesson
from course_utils.lessons.linear import diagnose as runs

if TYPE_CHECKING:
    from course_utils.display.question_box import QuestionBox
    from course_utils.display.summary import Summary


def check(exercise_id: str, answer: Any, *, seed: int | None = None) -> Result:
    """Check a function, or an answer to a question, and save the outcome.

    The test numbers are fresh each time unless `seed` is given.
    """
    exercise = find_exercise(exercise_id)
    if isinstance(exercise, Question):
        answer = _as_json(answer)
        verdict = exercise.judge(answer)
        return Result(exercise, verdict, attempts.record(exercise, verdict, answer))
    assert isinstance(exercise, Code)
    verdict = _judge_code(exercise, answer, seed)
    picture = partial(_picture, exercise, answer, verdict)
    return Result(exercise, verdict, attempts.record(exercise, verdict), picture)


def yours_if_right(exercise_id: str, answer: Any) -> Any:
    """The learner's function if it passes, or else the course's. It prints which."""
    exercise = find_exercise(exercise_id)
    if not isinstance(exercise, Code):
        raise BadInput(f'This is a question, with no function. Use ask("{exercise.id}").')
    if _judge_code(exercise, answer, None).status == "passed":
        print(f"Using your {exercise.id}.")
        return answer
    print(f"Your {exercise.id} does not pass yet, so the course's own stands in for it.")
    return exercise.spec.reference


def _judge_code(exercise: Code, answer: Any, seed: int | None) -> Verdict:
    # Imported here and not above, to keep a lesson's first cell quick.
    from course_utils.engine.judge import judge
    from course_utils.engine.observe import observe

    spec = exercise.spec
    seed = secrets.randbits(32) if seed is None else seed
    observation = observe(answer, spec.task(seed))
    if answer is spec.reference and not progress.running_kernel():
        # A script may try the checker on the reference. In a lesson, that would be a free point.
        for call in observation["calls"]:
            del call["borrowed"]
    return judge(spec, seed, observation)


def _as_json(answer: Any) -> Any:
    if isinstance(answer, dict):
        return {str(name): _as_json(value) for name, value in answer.items()}
    if isinstance(answer, list | tuple | set):
        return [_as_json(item) for item in answer]
    if hasattr(answer, "tolist"):
        return answer.tolist()
    return answer if isinstance(answer, str | int | float | None) else str(answer)


def _picture(exercise: Code, answer: Any, verdict: Verdict) -> str:
    # Only an answer that gives numbers of its own has anything to draw.
    example = verdict.example
    if example is None or all(row.agrees for row in example.results):
        return ""
    from course_utils.lessons.linear.side_by_side import side_by_side

    picture = side_by_side(exercise, answer)
    return picture._repr_html_() if picture else ""


def ask(exercise_id: str) -> "QuestionBox":
    """A graded question, showing the saved answer if there is one."""
    from course_utils.display.question_box import QuestionBox

    exercise = find_exercise(exercise_id)
    if not isinstance(exercise, Question):
        raise BadInput(f'This is a code exercise. Use check("{exercise.id}", {exercise.id}).')
    return QuestionBox(exercise)


def hint(exercise_id: str) -> Note:
    """One more hint than last time."""
    exercise = find_exercise(exercise_id)
    saved = attempts.take_hint(exercise)
    count = saved[exercise.id].hints
    closing = (
        "Run this again for the next hint."
        if count < len(exercise.hints)
        else f'That was the last hint. `solution("{exercise.id}")` shows an answer.'
    )
    return hint_note(exercise, count, closing, saved.notice)


def solution(exercise_id: str) -> Note:
    """A right answer, and why it is right."""
    return solution_note(find_exercise(exercise_id))


def summary(lesson_id: str) -> "Summary":
    """A lesson's score. It keeps itself up to date, and stores the answers in the notebook."""
    from course_utils.display.summary import Summary

    return Summary(find_lesson(lesson_id))


def diagnose(x: Any, y: Any, alpha: float, num_iters: int = 1000, costs: Any = None) -> Advice:
    """What is wrong with a training run, if anything, and a learning rate that works.

    Pass the run's `costs` to have them compared with what a right descent would do.
    """
    return Advice(runs.diagnose(x, y, alpha, num_iters, costs))
