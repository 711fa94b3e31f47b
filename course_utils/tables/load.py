"""load_table: two columns of the learner's own file."""

import os
import sys
from collections.abc import Iterable

from course_utils.tables.options import Options
from course_utils.tables.problems import AmbiguousColumn, TableError
from course_utils.tables.result import Table

__all__ = ["AmbiguousColumn", "Table", "TableError", "load_table"]


def load_table(
    path: str | os.PathLike[str],
    x: str | int = 0,
    y: str | int = 1,
    *,
    decimal: str | None = None,
    missing: Iterable[str | float] | str | float = (),
    sheet: str | int | None = None,
    header_row: int | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Columns x and y of a CSV, TSV or .xlsx file, each chosen by name or by position from 0.

    Rows that are left out are reported. The other arguments are needed only when a message asks:

    decimal: "." or ",", the decimal mark of a column that can be read two ways, like 6,514.
    missing: more cells that stand for a missing value, like ["-999", "<5"].
    sheet: a workbook's sheet, by name or by position from 0.
    header_row: the row with the column names, counted from 1, or 0 if there is none.
    delimiter: the character between cells.
    encoding: for a file that is neither Unicode nor Western Windows text, like "cp1251".
    """
    # Arrow is slow to import, and most lessons never read a file.
    from course_utils.tables.files import read_bytes, read_grid
    from course_utils.tables.pairs import read_pairs

    markers = (
        missing if isinstance(missing, Iterable) and not isinstance(missing, str) else [missing]
    )
    options = Options(decimal, tuple(map(str, markers)), sheet, header_row, delimiter, encoding)
    names = [choice for choice in (x, y) if isinstance(choice, str)]
    table = read_pairs(read_grid(read_bytes(path), names, options), x, y, options)
    # Not warnings.warn, which shows a beginner a line of source and then hides repeats.
    for remark in table.remarks:
        print(remark, file=sys.stderr)
    return table
