"""The notebooks and answers in a submission's files. Names and metadata count for nothing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from course_utils.engine.exercise import Lesson
from course_utils.learner import progress
from course_utils.learner.hand_in import read_saved_notebook
from course_utils.lessons import LESSONS
from course_utils.scoring.files import File, NeedsReview

_OTHER_BYTES = 8 * 2**20
_NAMED = re.compile(r"""\b(?:check|ask|summary)\(\s*(?:\w+\s*=\s*)?["'](\w+)["']""")
_DEFINED = re.compile(r"\bdef\s+(\w+)")


@dataclass(frozen=True)
class Notebook:
    """A notebook's code, and which of the course's names it holds."""

    path: PurePosixPath
    cells: Sequence[str]
    named: frozenset[str]  # Given to `check`, `ask` or `summary`.
    defined: frozenset[str]
    upload: int

    def is_of(self, lesson: Lesson) -> bool:
        # A later lesson may define an earlier one's function for its own use.
        ids = {lesson.id, *(exercise.id for exercise in lesson.exercises)}
        return bool(ids & (self.named or self.defined))


@dataclass(frozen=True)
class Work:
    """Everything that a student's grade depends on."""

    notebooks: Sequence[Notebook]
    answer_sheets: Sequence[tuple[tuple[int, bool], Mapping[str, Any]]]  # The highest rank counts.
    other_files: Sequence[File]

    def notebooks_for(self, lesson: Lesson, exercise: str) -> list[int]:
        """The positions of the notebooks, of the last upload, that can hold this code exercise."""
        ours = {i: each for i, each in enumerate(self.notebooks) if each.is_of(lesson)}
        uploads = {i: n.upload for i, n in ours.items() if exercise in n.named} or {
            i: n.upload for i, n in ours.items() if any(exercise in cell for cell in n.cells)
        }
        return [i for i, upload in uploads.items() if upload == max(uploads.values())]

    def answers_to(self, question: str) -> list[Any]:
        """The latest answer to a question, or several if they cannot be put in order."""
        given = [(rank, sheet[question]) for rank, sheet in self.answer_sheets if question in sheet]
        latest = max((rank for rank, _ in given), default=None)
        return [answer for rank, answer in given if rank == latest]


def _is_progress(file: File) -> bool:
    # A browser or a platform may have added to its name.
    return PurePosixPath(progress.FILE_NAME).stem in file.path.name and file.path.suffix == ".json"


def _is_notebook(file: File) -> bool:
    if file.path.suffix.lower() in (".json", ".txt"):  # As some browsers and mail programs save it.
        return b'"cells"' in file.content[:1000] and b'"cell_type"' in file.content
    return file.path.suffix.lower() == ".ipynb"


def _small_enough(files: Sequence[File]) -> Iterator[File]:
    """As many of the modules and data files as the sandbox's disk has room for."""
    room = _OTHER_BYTES
    for file in sorted(files, key=lambda file: len(file.content)):
        room -= len(file.content)
        if room >= 0:
            yield file


def read_work(files: Sequence[File], lessons: Sequence[Lesson]) -> Work:
    """The work on these lessons, or NeedsReview."""
    known = {name for each in LESSONS for name in (each.id, *(e.id for e in each.exercises))}
    not_set = {f"{lesson.id}.ipynb" for lesson in LESSONS if lesson not in lessons}
    newest = {file.path: file.upload for file in sorted(files, key=lambda file: file.upload)}
    notebooks, sheets, others = [], [], []
    for file in (file for file in files if file.upload == newest[file.path]):
        try:
            if _is_progress(file):
                # It is saved at every answer, and a notebook only now and then.
                sheets.append(((file.upload, True), progress.parse(file.content).answers))
            elif _is_notebook(file):
                cells, answers = read_saved_notebook(file.content)
                code = "\n".join(cells)
                named, defined = (frozenset(known & {*p.findall(code)}) for p in (_NAMED, _DEFINED))
                notebooks.append(Notebook(file.path, cells, named, defined, file.upload))
                sheets.append(((file.upload, False), answers))
            else:
                others.append(file)
        except ValueError as error:
            if file.path.name not in not_set:
                raise NeedsReview(f"{file.path} cannot be read: {error}.") from error
    notebooks = [each for each in notebooks if any(map(each.is_of, lessons))]
    if not notebooks:
        names = ", ".join(file.path.name for file in files[:5])
        raise NeedsReview(f"It holds no notebook of the lessons being graded, only {names}.")
    return Work(notebooks, sheets, list(_small_enough(others)))
