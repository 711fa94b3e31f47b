"""`course start`: the learner's own copy of the lessons, opened in JupyterLab."""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from course_utils.learner.built import notebook_paths

DEFAULT_FOLDER = "my-course"
EDITION = "first_descent_edition"  # In a notebook's metadata: the version it was copied from.


def likely_folder() -> Path:
    """The learner's folder when none is named: the default one, unless this is it."""
    here, default = Path(), Path(DEFAULT_FOLDER)
    return here if notebook_paths(here) and not default.is_dir() else default


def edition_of(sources: list[str]) -> str:
    """A short name for one version of a lesson, from the text of its cells."""
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:12]


def _edition(path: Path) -> str | None:
    try:
        return str(json.loads(path.read_bytes())["metadata"][EDITION])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _copy_if_absent(lesson: Path, copy: Path) -> bool:
    try:
        with copy.open("xb") as file:
            file.write(lesson.read_bytes())
    except FileExistsError:
        return False
    return True


def prepare(folder: Path) -> Iterator[str]:
    """Copy in the lessons that are missing, never touching one that is there. Yields news."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        copied = [path for path in notebook_paths() if _copy_if_absent(path, folder / path.name)]
    except OSError as error:
        raise ValueError(
            f"The lessons cannot be copied to {folder}: {error.strerror}. Name another folder."
        ) from error
    yield f"Your course is in {folder.resolve()} ({len(copied)} lessons newly copied)."
    newer = [
        path.name
        for path in notebook_paths()
        if path not in copied and _edition(folder / path.name) not in (None, _edition(path))
    ]
    if newer:
        yield f"Your work is untouched, but there is a newer version of: {', '.join(newer)}."
        yield (
            "To get one, rename your copy (to old_" + newer[0] + ", say) and run `course start` "
            "again. Scores and answers to questions carry over; copy your code across."
        )


def _launch(folder: Path, *, first_visit: bool) -> None:
    """Run JupyterLab in this process, with its own defaults for the token and the address."""
    # Our settings turn on the save hook, and hide menus that are meant for instructors.
    settings = [
        str(Path(__file__).parent.parent / "jupyter"),
        os.environ.get("JUPYTER_CONFIG_PATH"),
    ]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    options = []
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")  # As in a container, where Jupyter would refuse to start.
    if first_visit:
        options.append(f"--LabApp.default_url=/lab/tree/{notebook_paths()[0].name}")
    os.chdir(folder)
    sys.argv[1:] = options

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance()


def start(folder: Path, *, launch: bool) -> None:
    """Prepare the folder and, if asked, run JupyterLab there."""
    first_visit = not notebook_paths(folder)
    for news in prepare(folder):
        print(news, flush=True)
    if launch:
        _launch(folder, first_visit=first_visit)
