"""Grade one submission: its lessons are scored as at hand-in, with a sandbox to run them in."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from course_utils.engine.exercise import Lesson
from course_utils.lessons import course_at
from course_utils.scoring.contents import Contents, lessons_given, read_contents
from course_utils.scoring.files import MAX_DATA_BYTES, File, NeedsReview
from course_utils.scoring.score import score_lesson
from course_utils.teaching.grading.channel import run_in_sandbox
from course_utils.teaching.grading.records import Setup
from course_utils.teaching.grading.results import Graded, mark_of
from course_utils.teaching.grading.sandbox import Sandbox


def _notes(contents: Contents, lessons: Sequence[Lesson]) -> Iterator[str]:
    copies = {lesson.id: contents.copies[lesson.id] for lesson in lessons if lesson.exercises}
    if missing := [lesson for lesson, found in copies.items() if not found]:
        yield f"No notebook for {', '.join(missing)}."
    for lesson, found in copies.items():
        if len(found) > 1:
            ordered = len({notebook.file.upload for notebook in found}) == len(found)
            counts = "the last upload counts" if ordered else "the better answer counts"
            yield f"{len(found)} notebooks for {lesson}: {counts}."
    if names := ", ".join(f.path.name for f in contents.too_big if f.path.name in contents.code):
        yield f"Its code had no room for {names}: the limit is {MAX_DATA_BYTES // 2**20} MB."


def grade_files(sandbox: Sandbox, setup: Setup, files: Sequence[File]) -> Graded:
    """The result for one student's files."""
    course = course_at(Path(setup.course_folder))
    try:
        contents = read_contents(files, course, course.chosen(setup.lessons))
        if not any(contents.copies[lesson] for lesson in setup.lessons):
            names = ", ".join(file.path.name for file in files[:5])
            raise NeedsReview(f"It holds no notebook of the lessons being graded, only {names}.")
        given = lessons_given(course, contents.notebooks, setup.required)
        lessons = [lesson for lesson in given if lesson.id in setup.lessons]
        runner = partial(run_in_sandbox, sandbox)
        scores = [score_lesson(each, course, contents, setup.seed, runner) for each in lessons]
    except NeedsReview as reason:
        return Graded(problem=str(reason))
    worked_on = {
        hashlib.sha256(notebook.file.content).hexdigest()
        for lesson in lessons
        for notebook in contents.copies[lesson.id]
        if notebook.record and notebook.record.answers
    }
    return Graded(
        tuple(
            mark_of(each.exercise, each.verdict, each.answer, contents.progress[each.exercise.id])
            for score in scores
            for each in score.exercises
        ),
        tuple(_notes(contents, lessons)),
        student_ids=tuple(sorted(contents.progress.students)),
        notebook_digests=tuple(sorted(worked_on)),
        missing_modules=tuple(sorted({name for s in scores for name in s.missing_modules})[:10]),
        timed_out=any(score.timed_out for score in scores),
    )
