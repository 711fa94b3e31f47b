"""From a path, or an upload's bytes, to a grid. The content decides the format, not the name."""

import os
from collections.abc import Sequence
from pathlib import Path

from course_utils.tables.grid import Grid
from course_utils.tables.options import Options
from course_utils.tables.problems import TableError, listed, quote

MOST_BYTES = 1_000_000_000


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """The file's content, unless it is missing or over the limit."""
    if not isinstance(path, str | os.PathLike):
        raise TableError(
            f'Give the name of a file, like "houses.csv", not a {type(path).__name__}.'
        )
    file = Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser fails on Excel's ~$ names.)
    try:
        if not file.is_file():
            raise TableError(_not_found(file))
        size = file.stat().st_size
        if size > MOST_BYTES:
            raise TableError(
                f"The file is too large: it has {size / 1e6:,.0f} MB, and the limit is "
                f"{MOST_BYTES / 1e6:,.0f} MB. Save only the columns or rows that you need."
            )
        return file.read_bytes()
    except OSError as error:
        raise TableError(
            f"The file {file} cannot be opened: {error.strerror}. Check its name, and close it "
            "in any other program."
        ) from error


def _not_found(file: Path) -> str:
    folder = file if file.is_dir() else file.parent
    tables = sorted(
        quote(path.name)
        for path in folder.glob("*")
        if path.suffix.lower() in (".csv", ".tsv", ".xlsx")
    )
    what = f"{file} is a folder, not a file" if file.is_dir() else f"The file {file} was not found"
    there = f"The tables in that folder are {listed(tables)}." if tables else ""
    return f"{what}. Put your file beside the notebook, or give its whole path. {there}".strip()


def read_grid(content: bytes, wanted: Sequence[str], options: Options) -> Grid:
    """The table in a file's content. Names of wanted columns help to find its header."""
    if not content or content.isspace():
        raise TableError("The file is empty. Save or download it again.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise TableError(
            "The file is an old .xls workbook, or has a password. Open it and save it as .xlsx "
            "or CSV, without a password."
        )
    # Each reader is imported only for its own kind of file.
    if content.startswith(b"PK\x03\x04"):
        from course_utils.tables.workbook import read_workbook

        return read_workbook(content, wanted, options)
    from course_utils.tables.delimited import read_delimited

    return read_delimited(content, wanted, options)
