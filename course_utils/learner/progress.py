"""What the learner has answered: one versioned file in their folder."""

import itertools
import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from course_utils.engine.verdict import Status, Verdict

FILE_NAME = "first-descent-progress.json"
VERSION = 1


@dataclass(frozen=True)
class Entry:
    """One exercise's record."""

    status: Status = "not_attempted"
    answer: Any = None  # Questions only. Code stays in the notebook.
    mistakes: tuple[str, ...] = ()  # Every one that was ever named.
    hints: int = 0

    def after(self, verdict: Verdict, answer: Any = None) -> "Entry":
        """This record after an attempt."""
        named = (*self.mistakes, *(cause.id for cause in verdict.causes))
        # Trying the other choices to read their explanations must not cost a question's point.
        # Code is different: what is in the notebook now is what would be graded.
        if answer is not None and self.status == "passed" and verdict.status != "passed":
            return self
        return Entry(verdict.status, answer, tuple(dict.fromkeys(named)), self.hints)


@dataclass(frozen=True)
class Progress:
    """Every record, and anything that the learner must be told about the file."""

    entries: dict[str, Entry] = field(default_factory=dict)
    notice: str = ""

    def __getitem__(self, exercise_id: str) -> Entry:
        return self.entries.get(exercise_id, Entry())

    @property
    def answers(self) -> dict[str, Any]:
        """The current answer to each question that has one."""
        return {name: e.answer for name, e in self.entries.items() if e.answer is not None}


class NewerFormat(ValueError):
    """The file comes from a later release, so this one must leave it alone."""


def parse(content: bytes) -> Progress:
    """The progress in a file's bytes, or a ValueError."""
    try:
        stored = json.loads(content)
        if stored["version"] > VERSION:
            raise NewerFormat(f"{FILE_NAME} was written by a newer version of the course")
        return Progress({name: _entry(**entry) for name, entry in stored["exercises"].items()})
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"{FILE_NAME} is not in the form that the course writes") from error


def _entry(status: Status, answer: Any, mistakes: list[str], hints: int) -> Entry:
    known = status in ("passed", "failed", "not_attempted")
    if not (known and isinstance(hints, int) and all(isinstance(name, str) for name in mistakes)):
        raise TypeError
    return Entry(status, answer, tuple(mistakes), hints)


def serialise(progress: Progress) -> bytes:
    """The bytes of a progress file."""
    exercises = {name: vars(entry) for name, entry in progress.entries.items()}
    return json.dumps({"version": VERSION, "exercises": exercises}, indent=1).encode()


def running_kernel() -> Any:
    """The notebook's shell, or None in a script."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def learner_folder() -> Path:
    """The folder of the running notebook, even after a `%cd`, or a script's working folder."""
    shell = running_kernel()
    return Path(shell.starting_dir) if shell else Path.cwd()


# What could not be written still counts until the kernel stops, and is written once it can be.
_unsaved: dict[Path, dict[str, Entry]] = {}


def read(folder: Path) -> Progress:
    """The progress in a folder. A damaged file is set aside."""
    try:
        return _with_unsaved(folder, _load(folder))
    except (OSError, ValueError):
        return update(folder, {})


def update(folder: Path, changes: dict[str, Callable[[Entry], Entry]]) -> Progress:
    """Change some records and keep the rest, whoever else has the folder open."""
    from filelock import FileLock  # Slow to import, and reading needs no lock.

    def changed(stored: Progress) -> Progress:
        now = _with_unsaved(folder, stored)
        made = {name: change(now[name]) for name, change in changes.items()}
        return replace(now, entries=now.entries | made)

    try:
        with FileLock(folder / f".{FILE_NAME}.lock", timeout=10):
            stored = _load_or_set_aside(folder)
            progress = changed(stored)
            if progress.entries != stored.entries:
                _write(folder, progress)
        _unsaved.pop(folder, None)
        return progress
    except (OSError, NewerFormat) as error:
        try:
            progress = changed(_load(folder))
        except (OSError, ValueError):
            progress = changed(Progress())
        _unsaved.setdefault(folder, {}).update({name: progress[name] for name in changes})
        return replace(progress, notice=_not_saving(error))


def _not_saving(error: Exception) -> str:
    if isinstance(error, NewerFormat):
        return f"Nothing is being saved: {error}. Upgrade the course to carry on."
    return (
        f"Nothing is being saved: this folder cannot be written to ({error}). "
        "Run `course start` with a folder of your own."
    )


def _with_unsaved(folder: Path, stored: Progress) -> Progress:
    notice = stored.notice
    if not os.access(folder, os.W_OK):
        notice = _not_saving(OSError("it is read-only"))
    return Progress(stored.entries | _unsaved.get(folder, {}), notice)


def _load(folder: Path) -> Progress:
    try:
        return parse((folder / FILE_NAME).read_bytes())
    except FileNotFoundError:
        return Progress()


def _load_or_set_aside(folder: Path) -> Progress:
    try:
        return _load(folder)
    except NewerFormat:
        raise
    except ValueError:
        names = (folder / f"{FILE_NAME}.damaged-{n}" for n in itertools.count(1))
        kept = (folder / FILE_NAME).rename(next(name for name in names if not name.exists()))
        return Progress(
            notice=f"Your progress file could not be read, so it is kept as {kept.name} and the "
            "scores start afresh. Your code is safe in the notebooks."
        )


def _write(folder: Path, progress: Progress) -> None:
    draft = folder / f".{FILE_NAME}.draft"
    with draft.open("wb") as file:
        file.write(serialise(progress))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(folder / FILE_NAME)
