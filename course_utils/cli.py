"""The `course` command. Each subcommand imports what it needs, so that `--help` is quick."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from course_utils import workspace

Command = Callable[[argparse.Namespace], int]


def _start(given: argparse.Namespace) -> int:
    return workspace.start(given.folder, launch=not given.no_launch)


def _progress(given: argparse.Namespace) -> int:
    from course_utils.scores import course_text

    print(course_text(given.folder or workspace.likely_folder()))
    return 0


def _build(given: argparse.Namespace) -> int:
    from course_utils.teaching.build import build

    return build(check_only=given.check)


def _solutions(given: argparse.Namespace) -> int:
    from course_utils.teaching.solutions import write_solutions

    write_solutions(given.folder)
    print(f"The answer key is in {given.folder}.")
    return 0


def _verify(given: argparse.Namespace) -> int:
    from course_utils.teaching.verify import verify

    return verify(given.lessons, given.notebooks, given.junit)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="course", description="First Descent: a first week of machine learning."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Command, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run)
        return added

    start = command("start", _start, "Copy the lessons to your folder and open JupyterLab there.")
    start.add_argument(
        "folder", nargs="?", type=Path, default=Path(workspace.DEFAULT_FOLDER), metavar="DIR"
    )
    start.add_argument("--no-launch", action="store_true", help="only copy the lessons")

    progress = command("progress", _progress, "Show your scores by lesson.")
    progress.add_argument("folder", nargs="?", type=Path, metavar="DIR")

    build = command("build", _build, "Build notebooks/ from notebooks/source/.")
    build.add_argument("--check", action="store_true", help="only say what is stale")

    solutions = command("solutions", _solutions, "Write the answer key: every lesson solved.")
    solutions.add_argument("folder", type=Path, metavar="DIR")

    verify = command("verify", _verify, "Run nbval over the lessons, unanswered and solved.")
    verify.add_argument("lessons", nargs="*", metavar="LESSON", help="such as 03; default: all")
    verify.add_argument("--notebooks", type=Path, metavar="DIR", help="a folder of edited lessons")
    verify.add_argument("--junit", type=Path, metavar="FILE", help="also write JUnit XML")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one subcommand. Bad input ends in a message and exit status 1."""
    given = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A Windows pipe cannot carry every letter.
    try:
        return int(given.run(given))
    except (ValueError, OSError) as error:
        print(f"course: {error}", file=sys.stderr)
        return 1
