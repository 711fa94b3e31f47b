"""What the file names of a Canvas, Moodle or Blackboard bulk download say."""

import contextlib
import re
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Platform = Literal["canvas", "moodle", "blackboard"]

_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL
)
_BLACKBOARD = re.compile(
    r"(?P<id>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.DOTALL
)
# An id never starts with 0, which keeps a name such as ada_2027_03_cost.ipynb from matching.
_CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>LATE_)?(?P<id>[1-9]\d*|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))",
    re.DOTALL,
)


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


def read_tag(name: str) -> Tag | None:
    """The tag in a top-level name of a bulk download, or None for an ordinary name."""
    if found := _MOODLE.fullmatch(name):
        return Tag("moodle", found["name"], found["id"] or "", found["file"] or "")
    if found := _BLACKBOARD.fullmatch(name):
        with contextlib.suppress(ValueError):
            attempt = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
            return Tag("blackboard", "", found["id"], found["file"] or "", attempt=attempt)
    if found := _CANVAS.fullmatch(name):
        file, upload = found["file"] or found["page"], int(found["upload"] or 0)
        return Tag("canvas", found["name"] or "", found["id"], file, bool(found["late"]), upload)
    return None
