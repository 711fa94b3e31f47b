"""`course release`: the folder that students get."""

import hashlib
import json
import shutil
from pathlib import Path

from course_utils.engine.course import Course
from course_utils.lessons import RELEASED
from course_utils.teaching import slides as lecture
from course_utils.teaching.build import catch_up
from course_utils.teaching.built import notebook_bytes, read_built
from course_utils.teaching.student_files import Files, as_written, beside_notebooks, write_files

_MANIFEST = f"{RELEASED}/manifest.json"  # What a release wrote, so that the next can replace it.


def _digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _files(course: Course, *, slides: bool) -> Files:
    files = beside_notebooks(course)
    for lesson in course.lessons:
        notebook = read_built(course.notebook(lesson))
        files[f"{lesson.id}.ipynb"] = course.notebook(lesson).read_bytes()
        if slides:
            # In a folder of their own, answers given in the lecture stay apart from homework.
            files[f"slides/{lesson.id}_slides.ipynb"] = notebook_bytes(
                lecture.slides(lesson, notebook)
            )
    if slides:
        files |= {f"slides/{n}": data for n, data in beside_notebooks(as_written(course)).items()}
    return files


def _clear_earlier(out: Path, files: Files) -> None:
    """Remove what an earlier release wrote, but refuse to touch anything else."""
    manifest = out / _MANIFEST
    earlier = json.loads(manifest.read_bytes()) if manifest.is_file() else {}
    there = {path.relative_to(out).as_posix(): path for path in out.rglob("*") if path.is_file()}
    for name in sorted(there.keys() & {*files, *earlier}):
        content = there[name].read_bytes()
        if _digest(content) != earlier.get(name) and content != files.get(name):
            raise ValueError(
                f"{there[name]} is not as a release left it, and may be someone's work. "
                "Move it away, or name another folder."
            )
    for name in there.keys() & earlier.keys():
        there[name].unlink()
    for cache in list(out.glob(f"**/{RELEASED}/**/__pycache__")):
        shutil.rmtree(cache)  # It may hold the code of an exercise that has since become held.


def release(course: Course, out: Path, *, slides: bool = False) -> str:
    """Write or update a release. Returns what students get, for the instructor to look over."""
    target = out.resolve()
    if target in (course.folder, *course.folder.parents, course.notebooks) or any(
        lesson.folder in (target, *target.parents) for lesson in course.lessons
    ):
        raise ValueError(f"{out} holds the course itself. Name a folder just for the release.")
    catch_up(course, course.lessons)
    files = _files(course, slides=slides)
    _clear_earlier(out, files)
    manifest = json.dumps({name: _digest(content) for name, content in files.items()}, indent=1)
    write_files(out, files | {_MANIFEST: f"{manifest}\n".encode()})
    return "\n  ".join([f"Students get all of {out}:", *sorted(files)])
