"""What the file names of a Canvas, Moodle or Blackboard bulk download say."""

import contextlib
import re
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

Platform = Literal["canvas", "moodle", "blackboard"]

_MOODLE = re.compile(
    r"(?s)(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?"
)
# The word before the time is "attempt" in the language of whoever downloaded it.
_BLACKBOARD = re.compile(
    r"(?s)(?P<id>.+?_.+?)_(?P<word>[^_\d]+)_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
# What follows the name. No id starts with 0, so ada_2027_03_cost.ipynb does not match.
_CANVAS = re.compile(
    r"(?s)(?P<late>LATE_)?(?P<id>[1-9]\d{0,19}|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<page>(?:text|link)\.html)|(?P<upload>[1-9]\d{0,19})_(?P<file>.+))"
)
_DATE = re.compile(r"20\d\d_(1[0-2]|\d)_[1-3]?\d_")


@dataclass(frozen=True)
class Tag:
    """What a platform wrote in front of a student's file or folder."""

    platform: Platform
    name: str
    id: str  # On Blackboard, "assignment_username": one file name cannot tell where they meet.
    file: str  # The student's own name for the file. Empty for a folder or a receipt.
    late: bool = False
    upload: int = 0  # Canvas numbers the uploads, and a later one has a higher number.
    attempt: datetime | None = None
    doubt: str = ""  # Why the id may be wrong, and how to settle it.


def _moodle_tags(names: Iterable[str]) -> Iterator[tuple[str, Tag]]:
    for name in names:
        if found := _MOODLE.fullmatch(name):
            yield name, Tag("moodle", found["name"], found["id"] or "", found["file"] or "")


def _blackboard_tags(names: Iterable[str]) -> Iterator[tuple[str, Tag]]:
    matches = [found for name in names if (found := _BLACKBOARD.fullmatch(name))]
    words = {found["word"] for found in matches}
    # A word that differs from file to file is somebody's name.
    for found in (each for each in matches if each["word"] == "attempt" or len(words) == 1):
        with contextlib.suppress(ValueError):
            time = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
            yield (
                found.string,
                Tag("blackboard", "", found["id"], found["file"] or "", attempt=time),
            )


def _canvas_candidates(text: str) -> Iterator[Tag]:
    """Every way in which Canvas could have come to write this name."""
    for start in (0, *(gap.end() for gap in re.finditer("_", text))):
        name = text[:start].removesuffix("_")
        if re.search(r"\s|_\d+_|(^|_)LATE(_|$)", name) or _DATE.match(text):
            return  # Canvas leaves none of these in a student's name.
        found = _CANVAS.fullmatch(text, start)
        if found and (start == 0) == found["id"].startswith("anon"):
            file, upload = found["file"] or found["page"], int(found["upload"] or 0)
            yield Tag("canvas", name, found["id"], file, bool(found["late"]), upload)


def _likely(first: Tag, second: Tag, usual_upload: float | None) -> Tag:
    """A name may end in a number, and a file's may start with one, so there can be two ids."""
    if not second.upload:
        return second
    if usual_upload:  # Canvas numbers all files in one series, so a class's lie close together.
        near, far = sorted((first, second), key=lambda tag: abs(tag.upload - usual_upload))
        if 10 * abs(near.upload - usual_upload) < abs(far.upload - usual_upload):
            return near
    return replace(
        first,
        doubt=f"Its Canvas id is {first.id} or {second.id}. Rename the file to start with "
        f"{first.name}_{first.id}_{first.upload}_x or with "
        f"{first.name}{first.id}_{second.id}_{second.upload}_x, whichever is right.",
    )


def _clashing(
    tags: Mapping[str, Tag], key: Callable[[Tag], object], value: Callable[[Tag], str]
) -> set[str]:
    """The names whose key goes with more than one value."""
    values = defaultdict(set)
    for tag in tags.values():
        values[key(tag)].add(value(tag))
    return {name for name, tag in tags.items() if key(tag) and len(values[key(tag)]) > 1}


def _canvas_tags(names: Iterable[str]) -> dict[str, Tag]:
    candidates = {name: found for name in names if (found := list(_canvas_candidates(name)))}
    sure = [found[0].upload for found in candidates.values() if len(found) == 1 and found[0].upload]
    usual = statistics.median(sure) if sure else None
    tags = {
        name: _likely(found[0], found[1], usual) if found[1:] else found[0]
        for name, found in candidates.items()
    }
    # On Canvas an id has one name and an upload is one file, so these only look like its names.
    others = _clashing(tags, lambda tag: tag.id, lambda tag: tag.name)
    others |= _clashing(tags, lambda tag: tag.upload, lambda tag: tag.file)
    return {name: tag for name, tag in tags.items() if name not in others}


def read_tags(files: Iterable[str], folders: Iterable[str]) -> dict[str, Tag]:
    """The tag of each top-level name of a download that has one."""
    names = list(files)
    tags = dict(_blackboard_tags(names)) | dict(_moodle_tags([*names, *folders]))
    return tags | _canvas_tags(name for name in names if name not in tags)


def names_before_upload(tag: Tag) -> set[str]:
    """What the student may have called the file: Canvas adds -1 to a name that it has seen."""
    renamed = tag.platform == "canvas" and not tag.file.lower().endswith((".ipynb", ".zip"))
    return {tag.file, re.sub(r"-\d{1,2}(?=\.\w+$)", "", tag.file) if renamed else tag.file}
