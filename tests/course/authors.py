"""Course folders as an instructor would write them."""

from course_utils.teaching.student_files import write_files

IMPORTS = "import numpy as np\nfrom course_utils.authoring import *\n"


def write_course(folder, settings, **lessons):
    """Each lesson is a dict of its files' texts."""
    files = {"course.toml": settings}
    files |= {f"{name}/{file}": lessons[name][file] for name in lessons for file in lessons[name]}
    write_files(folder, {name: text.encode() for name, text in files.items()})
    return folder


def lesson_text(*cells, prose=""):
    code = ("from course_utils import ask, check, summary", *cells)
    blocks = (f"```{{code-cell}}\n{cell}\n```\n" for cell in code)
    return "\n".join(["# 10 · My lesson\n\n## An idea\n", prose, *blocks])


def number(name, value=4, section="An idea"):
    texts = f"id={name!r}, title='T', section={section!r}, prompt='P', label='n =', why='W'"
    return f"Number({texts}, value={value}, hints=('H',))"


def declaring(*exercises):
    return f"{IMPORTS}EXERCISES = [{', '.join(exercises)}]\n"


def asking(*names):
    """A lesson of number questions."""
    return {
        "lesson.md": lesson_text(*(f'ask("{name}")' for name in names)),
        "exercises.py": declaring(*map(number, names)),
    }
