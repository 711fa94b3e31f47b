"""Read a student's files into memory, out of any archives, within fixed limits."""

import hashlib
import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from course_utils.learner.hand_in import ARCHIVE_NOTE
from course_utils.teaching.grading.entries import Entry, archive_entries, printable
from course_utils.teaching.grading.roster import HandIn

MAX_BYTES = 64 * 2**20
MAX_FILES = 2000
_MAX_NESTING = 3
_USEFUL = {".ipynb", ".json", ".zip", ".py", ".csv", ".tsv", ".txt", ".npy", ".npz"}


class NeedsReview(Exception):
    """A person has to look at this submission. The message says why."""


@dataclass(frozen=True)
class File:
    """One file that was handed in."""

    path: PurePosixPath
    content: bytes
    upload: int = 0  # Of two versions of a lesson, the one with the higher number counts.
    packed: str = ""  # When `course submit` made the archive that held it.


@dataclass
class _Allowance:
    size: int = MAX_BYTES
    files: int = MAX_FILES

    def spend(self, entry: Entry) -> None:
        self.size -= entry.size
        self.files -= 1
        if self.size < 0:
            raise NeedsReview(f"{entry.path} makes it too big: over {MAX_BYTES // 2**20} MB.")
        if self.files < 0:
            raise NeedsReview(f"It is too big: over {MAX_FILES} files.")


def _files(entry: Entry, upload: int, allowance: _Allowance, depth: int = 0) -> Iterator[File]:
    if entry.problem:
        raise NeedsReview(f"{entry.path} {entry.problem}.")
    if depth or entry.suffix in _USEFUL:
        allowance.spend(entry)
    if entry.open is None or entry.suffix not in _USEFUL:
        return
    try:
        with entry.open() as stream:
            content = stream.read(entry.size)  # An archive may understate a size.
        if entry.suffix != ".zip":
            yield File(PurePosixPath(entry.path), content, upload)
            return
        if depth == _MAX_NESTING:
            raise NeedsReview(f"{entry.path} is an archive inside too many archives.")
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            note = archive.comment.decode("utf-8", "replace")
            packed = note.removeprefix(ARCHIVE_NOTE) if note.startswith(ARCHIVE_NOTE) else ""
            for member in archive_entries(archive):
                # Its files lie where the archive lay, beside whatever was handed in with it.
                unpacked = replace(member, parts=(*entry.parts[:-1], *member.parts))
                for file in _files(unpacked, upload, allowance, depth + 1):
                    yield replace(file, packed=file.packed or packed)
    except NeedsReview:
        raise
    except Exception as error:  # zipfile raises half a dozen unrelated kinds on damaged input.
        reason = printable(getattr(error, "strerror", None) or str(error))
        raise NeedsReview(f"{entry.path} cannot be read: {reason}.") from error


def read_files(hand_in: HandIn) -> list[File]:
    """The files that can matter to a grade, or NeedsReview."""
    allowance = _Allowance()
    files = [file for entry, upload in hand_in.files for file in _files(entry, upload, allowance)]
    # `course submit` packs everything each time, so its newest archive replaces the others.
    newest = max(((file.upload, file.packed) for file in files if file.packed), default=None)
    files = [file for file in files if not file.packed or (file.upload, file.packed) == newest]
    if not files:
        names = [entry.path for entry, _ in hand_in.files if entry.open]
        only = f", only {', '.join(names[:3])}" if names else ""
        raise NeedsReview(f"It holds no notebook{only}.")
    return files


def fingerprint(files: Sequence[File]) -> str:
    """A digest that changes when any of the files does."""
    digest = hashlib.sha256()
    for file in files:
        digest.update(repr((str(file.path), file.upload, len(file.content))).encode())
        digest.update(file.content)
    return digest.hexdigest()
