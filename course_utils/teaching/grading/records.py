"""What a run keeps in its output folder, so that it can be resumed and repeated."""

import hashlib
import json
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import course_utils
from course_utils.teaching.grading.results import Result, result_from
from course_utils.teaching.grading.roster import Student

RUN_FILE = "run.json"
RESULTS_FOLDER = ".results"


@dataclass(frozen=True)
class Run:
    """Everything but the submission that a result depends on."""

    seed: int
    lessons: tuple[str, ...]
    sandboxed: bool
    course: str


@cache
def course_digest() -> str:
    """Tells one version of the course's code from another, in a fork too."""
    digest = hashlib.sha256()
    for path in sorted(Path(course_utils.__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def write_whole(path: Path, text: str) -> None:
    """Write a file so that an interruption leaves the old one or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(text.encode("utf-8", "replace"))
    draft.replace(path)


def _recorded_seed(out: Path) -> int:
    try:
        return int(json.loads((out / RUN_FILE).read_bytes())["seed"])
    except (OSError, ValueError, LookupError, TypeError):
        return secrets.randbits(32)


def begin_run(out: Path, lessons: Sequence[str], seed: int | None, *, sandboxed: bool) -> Run:
    """Record the run. Without a seed it keeps that of an earlier run here, or draws one."""
    seed = _recorded_seed(out) if seed is None else seed
    run = Run(seed, tuple(lessons), sandboxed, course_digest())
    write_whole(out / RUN_FILE, json.dumps(asdict(run), indent=1) + "\n")
    return run


def _path(out: Path, student: Student) -> Path:
    return out / RESULTS_FOLDER / f"{student.file_name}.json"


def save_result(out: Path, run: Run, student: Student, fingerprint: str, result: Result) -> None:
    """Keep a result, with what it was made from."""
    stored = {"from": f"{run} {fingerprint}", "result": result}
    write_whole(_path(out, student), json.dumps(stored, default=vars))


def saved_result(out: Path, run: Run, student: Student, fingerprint: str) -> Result | None:
    """The result of an earlier run, if nothing that it depends on has changed."""
    try:
        stored = json.loads(_path(out, student).read_bytes())
        return result_from(stored["result"]) if stored["from"] == f"{run} {fingerprint}" else None
    except (OSError, ValueError, LookupError, TypeError):
        return None
