"""The exercises of the course, one module a lesson."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import TypeVar

from course_utils.errors import BadInput
from course_utils.exercises import (
    cost,
    gradient_descent,
    learning_rate,
    model,
    start_here,
    supervised_vs_unsupervised,
    training,
)
from course_utils.exercises.kinds import Exercise, Lesson

T = TypeVar("T")

LESSONS: tuple[Lesson, ...] = (
    start_here.LESSON,
    supervised_vs_unsupervised.LESSON,
    model.LESSON,
    cost.LESSON,
    gradient_descent.LESSON,
    learning_rate.LESSON,
    training.LESSON,
)
EXERCISES = {exercise.id: exercise for lesson in LESSONS for exercise in lesson.exercises}


def find_exercise(exercise_id: object) -> Exercise:
    """The exercise with this id, or a ValueError that suggests the nearest."""
    return _find("exercise", exercise_id, EXERCISES)


def find_lesson(lesson_id: object) -> Lesson:
    """The lesson with this id or number, or a ValueError that suggests the nearest."""
    for lesson in LESSONS:
        if lesson_id in (lesson.id[:2], f"{lesson.id}.ipynb"):
            return lesson
    return _find("lesson", lesson_id, {lesson.id: lesson for lesson in LESSONS})


def _find(noun: str, name: object, known: Mapping[str, T]) -> T:
    if not isinstance(name, str):
        like = getattr(name, "__name__", None)
        example = like if like in known else next(iter(known))
        raise BadInput(f'The {noun}\'s id comes first, in quotes, as in "{example}".')
    if name in known:
        return known[name]
    near = get_close_matches(name.strip().lower(), known, n=1)
    advice = f'Did you mean "{near[0]}"?' if near else f"The ids are: {', '.join(known)}."
    raise BadInput(f'There is no {noun} called "{name}". {advice}')
