"""Record attempts and hints, and tell any open summary about them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from course_utils.engine.exercise import Exercise
from course_utils.engine.verdict import Verdict
from course_utils.learner import progress
from course_utils.learner.progress import Entry, Progress

# By lesson, so that running a summary again replaces the old one.
watchers: dict[str, Callable[[Progress], None]] = {}


def saved() -> Progress:
    return progress.read(progress.learner_folder())


def record(exercise: Exercise, verdict: Verdict, answer: Any = None) -> str:
    """Save an attempt. Returns what the learner must be told about saving, if anything."""
    if verdict.status == "not_attempted":
        return saved().notice
    changes = {exercise.id: lambda entry: entry.after(verdict, answer)}
    now = progress.update(progress.learner_folder(), changes)
    for watcher in watchers.values():
        watcher(now)
    return now.notice


def take_hint(exercise: Exercise) -> Progress:
    """Open one more hint, if there is one."""

    def one_more(entry: Entry) -> Entry:
        return replace(entry, hints=min(max(entry.hints, 0) + 1, len(exercise.hints)))

    return progress.update(progress.learner_folder(), {exercise.id: one_more})
