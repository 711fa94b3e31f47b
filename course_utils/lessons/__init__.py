"""The exercises of the course, one module a lesson."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from course_utils.engine.errors import BadInput
from course_utils.engine.exercise import Exercise, Lesson
from course_utils.engine.verdict import Section

T = TypeVar("T")

_FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/lesson.md"))
_SECTIONS = {
    line[3:]: Section(folder.name, line[3:])
    for folder in _FOLDERS
    for line in (folder / "lesson.md").read_text("utf-8").splitlines()
    if line.startswith("## ")
}


def _load(folder: Path) -> Lesson:
    declared = import_module(f"{__name__}.{folder.name}.exercises").EXERCISES
    title = (folder / "lesson.md").read_text("utf-8").splitlines()[0].partition(" · ")[2]
    return Lesson(folder.name, title, tuple(replace(e, sections=_SECTIONS) for e in declared))


LESSONS = tuple(map(_load, _FOLDERS))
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
