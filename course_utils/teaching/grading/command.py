"""`course grade`: from a folder of submissions to a folder of results."""

import json
import math
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from course_utils.engine.exercise import Lesson
from course_utils.lessons import LESSONS, find_lesson
from course_utils.teaching.grading import gradebooks, pages, records
from course_utils.teaching.grading.gradebooks import Grade, Worksheet
from course_utils.teaching.grading.records import Run, write_whole
from course_utils.teaching.grading.results import Result
from course_utils.teaching.grading.roster import HandIn, Student, open_roster
from course_utils.teaching.grading.submission import NeedsReview, fingerprint, read_files
from course_utils.teaching.grading.workers import Workers, core_count, dask_workers, local_workers

_MACHINE_FAULTS = (ValueError, OSError, BrokenExecutor, CancelledError)


@dataclass(frozen=True)
class Options:
    """The arguments of `course grade`."""

    submissions: Path
    out: Path
    assignment: str
    lessons: Sequence[str] = ()
    seed: int | None = None
    jobs: int | None = None
    scheduler: str | None = None
    no_sandbox: bool = False
    single: bool = False
    due: datetime | None = None

    worksheet: Path | None = None


def _check(options: Options) -> None:
    source, out = options.submissions.resolve(), options.out.resolve()
    if options.seed is not None and options.seed < 0:
        raise ValueError("--seed cannot be negative.")
    if options.jobs is not None and options.jobs < 1:
        raise ValueError("--jobs must be 1 or more.")
    if options.due and options.due.tzinfo:
        raise ValueError("Give --due without a time zone, on the clock that Blackboard shows.")
    if out.exists() and not out.is_dir():
        raise ValueError(f"--out must be a folder, and {options.out} is a file.")
    if out.is_relative_to(source):
        ours = not out.exists() or (out / records.RUN_FILE).exists() or not any(out.iterdir())
        if out.parent != source or not ours:
            raise ValueError(f"{options.out} is among the submissions. Choose another --out.")


def _stopped(error: Exception) -> ValueError:
    reason = str(error) or "the workers have gone"
    return ValueError(f"Grading stopped: {reason}\nRun the same command again to carry on.")


def _results(
    hand_ins: Sequence[HandIn], workers: Workers, run: Run, out: Path
) -> Iterator[tuple[Student, Result, bool]]:
    """Each student's result as it becomes known, and whether an earlier run had it already."""
    running: dict[Future[Result], tuple[Student, str]] = {}

    def finished() -> Iterator[tuple[Student, Result, bool]]:
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            student, digest = running.pop(future)
            try:
                result = future.result()
            except _MACHINE_FAULTS as error:
                raise _stopped(error) from error
            except Exception as error:  # Not saved, so the next run tries again.
                yield student, Result(problem=f"The grader failed on it: {error!r}"[:500]), False
            else:
                records.save_result(out, run, student, digest, result)
                yield student, result, False

    for hand_in in hand_ins:
        try:
            files = read_files(hand_in)
        except NeedsReview as reason:
            yield hand_in.student, Result(problem=str(reason)), False
            continue
        digest = fingerprint(files)
        if saved := records.saved_result(out, run, hand_in.student, digest):
            yield hand_in.student, saved, True
            continue
        try:
            running[workers.submit(run, files)] = hand_in.student, digest
        except Exception as error:  # The pool or the cluster has gone.
            raise _stopped(error) from error
        # Only a few submissions are in memory at a time, however large the class.
        if len(running) >= 2 * workers.count:
            yield from finished()
    while running:
        yield from finished()


def _with_lateness(student: Student, due: datetime | None, late_on_moodle: set[str]) -> Student:
    overdue = bool(due and student.handed_in and student.handed_in > due)
    listed = student.platform == "moodle" and student.id in late_on_moodle
    return replace(student, late=student.late or overdue or listed)


def _write_gradebooks(
    grades: Sequence[Grade], lessons: Sequence[Lesson], options: Options, sheet: Worksheet | None
) -> list[str]:
    """Write the tables, with a file for each platform that the class came from. Returns names."""
    exercises = [exercise.id for lesson in lessons for exercise in lesson.exercises]
    tables = {
        "grades.csv": gradebooks.grades_table(grades, exercises),
        "submissions.csv": gradebooks.submissions_table(grades),
    }
    if canvas := [grade for grade in grades if grade.student.platform == "canvas"]:
        tables["canvas.csv"] = gradebooks.canvas_table(canvas, options.assignment, len(exercises))
    if moodle := [grade for grade in grades if grade.student.platform == "moodle"]:
        tables["moodle.csv"] = gradebooks.moodle_table(moodle, len(exercises), sheet)
    if blackboard := [grade for grade in grades if grade.student.platform == "blackboard"]:
        tables["blackboard.csv"] = gradebooks.blackboard_table(blackboard, options.assignment)
    for name, table in tables.items():
        write_whole(options.out / name, gradebooks.as_csv(table))
    return list(tables)


def _remove_departed(out: Path, students: Sequence[Student]) -> None:
    """Take away what an earlier run wrote for students who are no longer among the submissions."""
    present = {student.file_name for student in students}
    for record in (out / records.RESULTS_FOLDER).glob("*.json"):
        if record.stem not in present:
            (out / "feedback" / f"{record.stem}.html").unlink(missing_ok=True)
            shutil.rmtree(out / "gradescope" / record.stem, ignore_errors=True)
            record.unlink()


def _summary(grades: Sequence[Grade], reused: int, run: Run, out: Path, names: list[str]) -> str:
    review = [f"  {grade.student.label}: {grade.problem}" for grade in grades if grade.problem]
    late = [grade.student.label for grade in grades if grade.student.late]
    lines = [
        f"Graded {len(grades) - len(review)} of {len(grades)} submissions with seed {run.seed}.",
        f"{reused} were finished in an earlier run." if reused else "",
        f"Late: {', '.join(late)}." if late else "",
        f"{len(review)} marked needs_review, with no total:" if review else "",
        *review,
        f"In {out}: {', '.join(names)}, report.html and a page each in feedback/.",
    ]
    return "\n".join(filter(None, lines))


def _open_workers(stack: ExitStack, options: Options, students: int) -> Workers:
    private = [options.submissions.resolve(), options.out.resolve()]
    if options.scheduler:
        return stack.enter_context(dask_workers(options.scheduler, private))
    # A few more than there are cores, because each waits while its sandbox is built and removed.
    count = min(options.jobs or math.ceil(1.25 * core_count()), students)
    return stack.enter_context(local_workers(count, private, isolate=not options.no_sandbox))


def grade_class(options: Options) -> str:
    """Grade every submission and write the results. Returns a summary."""
    _check(options)
    chosen = [find_lesson(name) for name in options.lessons] or LESSONS
    lessons = [lesson for lesson in LESSONS if lesson in chosen]
    sheet = gradebooks.read_worksheet(options.worksheet) if options.worksheet else None
    late_on_moodle = sheet.late if sheet else set()
    out, tally, grades, reused = options.out, pages.Tally(), {}, 0
    with ExitStack() as stack:
        roster = open_roster(options.submissions.resolve(), out.resolve(), single=options.single)
        hand_ins = stack.enter_context(roster)
        if options.due and not any(hand_in.student.handed_in for hand_in in hand_ins):
            raise ValueError("--due needs times, which only a Blackboard download has.")
        out.mkdir(parents=True, exist_ok=True)  # Before the sandbox, which has to cover it.
        workers = _open_workers(stack, options, len(hand_ins))
        try:
            stack.enter_context(FileLock(out / ".lock", timeout=0))
        except Timeout as error:
            raise ValueError(f"Another `course grade` is writing to {out}.") from error
        ids = [lesson.id for lesson in lessons]
        run = records.begin_run(out, ids, options.seed, sandboxed=not options.no_sandbox)
        results = _results(hand_ins, workers, run, out)
        for student, result, saved in tqdm(results, "Grading", len(hand_ins), unit=" students"):
            student = _with_lateness(student, options.due, late_on_moodle)
            points = tuple(mark.points for mark in result.marks)
            grade = grades[student.label] = Grade(student, points, result.notes, result.problem)
            page = pages.feedback_page(grade, result, lessons, run)
            write_whole(out / "feedback" / f"{student.file_name}.html", page)
            folder = out if options.single else out / "gradescope" / student.file_name
            write_whole(folder / "results.json", json.dumps(gradebooks.gradescope_results(result)))
            tally.add(result)
            reused += saved
        in_order = [grades[hand_in.student.label] for hand_in in hand_ins]
        _remove_departed(out, [grade.student for grade in in_order])
        names = _write_gradebooks(in_order, lessons, options, sheet)
        write_whole(out / "report.html", pages.class_report(in_order, tally, lessons, run))
    return _summary(in_order, reused, run, out, names)
