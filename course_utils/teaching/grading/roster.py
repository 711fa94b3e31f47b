"""Who handed in which files."""

import hashlib
import re
import unicodedata
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from pathlib import Path

from course_utils.learner import progress
from course_utils.learner.hand_in import ARCHIVE_NAME, ARCHIVE_NOTE
from course_utils.lessons import LESSONS
from course_utils.teaching.grading.entries import (
    Entry,
    archive_entries,
    file_entry,
    folder_entries,
    printable,
)
from course_utils.teaching.grading.platforms import Platform, Tag, read_tag


@dataclass(frozen=True)
class Student:
    """One row of the gradebook. No two students have the same label."""

    label: str
    name: str = ""
    platform: Platform | None = None
    id: str = ""  # What the platform knows them by.
    late: bool = False
    attempts: int = 1
    handed_in: datetime | None = None

    @property
    def file_name(self) -> str:
        """A name for this student's files that is safe and distinct on every file system."""
        letters = unicodedata.normalize("NFKD", self.label).encode("ascii", "ignore").decode()
        digest = hashlib.sha256(self.label.encode()).hexdigest()[:10]
        return "-".join([*re.findall(r"[A-Za-z0-9_]+", letters[:60]), digest])


@dataclass(frozen=True)
class HandIn:
    """The files of a student's last attempt, each with the platform's upload number or 0."""

    student: Student
    files: tuple[tuple[Entry, int], ...]


def _by_top_name(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        # A path that starts outside the archive shares a folder with nobody.
        groups[entry.path if entry.parts[0] == ".." else entry.parts[0]].append(entry)
    return groups


def _is_folder(group: Sequence[Entry]) -> bool:
    return any(len(entry.parts) > 1 or not (entry.open or entry.problem) for entry in group)


def _is_course_file(name: str) -> bool:
    """Whether the course itself gave this name, which therefore is not a student's."""
    ours = (Path(progress.FILE_NAME).stem, Path(ARCHIVE_NAME).stem)
    return name.startswith(ours) or name in {f"{lesson.id}.ipynb" for lesson in LESSONS}


def _holders(entries: Sequence[Entry]) -> set[str]:
    """The top-level names with work in them that could be students."""
    work = (entry.parts[0] for entry in entries if entry.suffix in (".zip", ".ipynb"))
    return {name for name in work if not _is_course_file(name)}


def _is_one_learners(entries: Sequence[Entry]) -> bool:
    """Whether these are the contents of a learner's own folder, and hold nobody else's work."""
    lessons = any(len(entry.parts) == 1 and entry.suffix == ".ipynb" for entry in entries)
    return lessons and not _holders(entries)


def _unwrapped(entries: list[Entry], *, zipped: bool) -> list[Entry]:
    """The entries without the one folder that zipping or unzipping put around the whole class."""
    tops = _by_top_name(entries)
    if len(tops) != 1 or read_tag(next(iter(tops))):
        return entries
    inner = [entry.inside() for entry in entries if len(entry.parts) > 1]
    names, students = {entry.parts[0] for entry in inner}, _holders(inner)
    if not zipped or any(map(_is_course_file, names)):
        # More likely a class of one, with renamed or spare notebooks.
        students = {name for name in students if not name.lower().endswith(".ipynb")}
    return inner if len(students) > 1 or any(map(read_tag, names)) else entries


def _blackboard_identity(tag: Tag, entries: Sequence[Entry], prefix: str) -> tuple[str, str]:
    """The name and username, from the receipt if there is one."""
    for entry in entries:
        if entry.open and entry.parts[0].endswith(f"{tag.attempt:%H-%M-%S}.txt"):
            try:
                with entry.open() as receipt:
                    first_line = receipt.readline(500).decode("utf-8", "replace")
            except Exception:  # The receipt is optional, and zipfile raises many kinds.
                continue
            found = re.search(r": (.*) \(([^()]+)\)\s*$", first_line)
            if found and tag.id.endswith(f"_{found[2]}"):
                return found[1], found[2]
    return "", tag.id.removeprefix(prefix)


def _platform_hand_in(tagged: Sequence[tuple[Tag, Entry]], prefix: str) -> HandIn:
    attempts = {tag.attempt for tag, _ in tagged}
    last = max(filter(None, attempts), default=None)
    counted = [(tag, entry) for tag, entry in tagged if tag.attempt == last]
    newest = max((tag for tag, _ in counted), key=lambda tag: tag.upload)
    name, id = newest.name, newest.id
    if newest.platform == "blackboard":
        name, id = _blackboard_identity(newest, [entry for _, entry in counted], prefix)
    label = f"{name} ({id})" if name and id else name or id
    student = Student(
        label, printable(name), newest.platform, printable(id), newest.late, len(attempts), last
    )
    files = [
        (replace(entry, parts=parts), tag.upload)
        for tag, entry in counted
        if (parts := (*filter(None, [tag.file]), *entry.parts[1:]))
    ]
    return HandIn(student, tuple(files))


def _hand_ins(entries: Sequence[Entry]) -> Iterator[HandIn]:
    tagged: dict[tuple[str, str, str], list[tuple[Tag, Entry]]] = defaultdict(list)
    plain = []
    for name, group in _by_top_name(entries).items():
        tag, folder = read_tag(name), _is_folder(group)
        if tag and (tag.platform == "moodle" or not folder):
            tagged[tag.platform, tag.name, tag.id] += [(tag, entry) for entry in group]
        else:
            short = (
                Path(name).stem if not folder and group[0].suffix in (".zip", ".ipynb") else name
            )
            plain.append((name, name if ".." in name else short, group))
    uses = Counter(short for _, short, _ in plain)
    for name, short, group in plain:
        label = short if uses[short] == 1 else name
        yield HandIn(Student(label), tuple((entry, 0) for entry in group))
    # On Blackboard, the words that every name starts with are the assignment's.
    names = [id.split("_")[:-1] for platform, _, id in tagged if platform == "blackboard"]
    shared = takewhile(lambda words: len(set(words)) == 1, zip(*names, strict=False))
    prefix = "".join(f"{words[0]}_" for words in shared)
    for files in tagged.values():
        yield _platform_hand_in(files, prefix)


def _distinctly_labelled(hand_ins: Iterator[HandIn]) -> list[HandIn]:
    labelled: dict[str, HandIn] = {}
    for hand_in in sorted(hand_ins, key=lambda each: each.student.label.casefold()):
        label = wanted = printable(hand_in.student.label)
        copy = 1
        while label in labelled:
            copy += 1
            label = f"{wanted} #{copy}"
        labelled[label] = replace(hand_in, student=replace(hand_in.student, label=label))
    return list(labelled.values())


@contextmanager
def _listing(source: Path, leave_out: Path) -> Iterator[list[Entry]]:
    if source.is_dir():
        yield list(folder_entries(source, leave_out))
    elif not source.exists():
        raise ValueError(f"There is no folder or file {source}.")
    elif source.suffix.lower() == ".ipynb":
        yield [file_entry(source, (source.name,))]
    else:
        try:
            archive = zipfile.ZipFile(source)
        except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
            raise ValueError(
                f"{source} is not a folder, a notebook or a whole zip archive ({error})."
            ) from error
        with archive:
            one_students = archive.comment.startswith(ARCHIVE_NOTE.encode())
            yield (
                [file_entry(source, (source.name,))]
                if one_students
                else [*archive_entries(archive)]
            )


@contextmanager
def open_roster(source: Path, leave_out: Path, *, single: bool = False) -> Iterator[list[HandIn]]:
    """Every student's hand-in, by label. The files can be read until the block ends."""
    with _listing(source, leave_out) as entries:
        if single or _is_one_learners(entries):
            label = source.name if source.is_dir() else source.stem
            yield [HandIn(Student(printable(label)), tuple((entry, 0) for entry in entries))]
        elif entries:
            yield _distinctly_labelled(_hand_ins(_unwrapped(entries, zipped=source.is_file())))
        else:
            raise ValueError(f"There are no submissions in {source}.")
