"""What load_table raises, and how its messages quote a file."""

from collections.abc import Sequence

from course_utils.engine.errors import BadInput


class TableError(BadInput):
    """A file, or a choice of columns, that cannot be read with certainty."""


class AmbiguousColumn(TableError):
    """A column whose numbers depend on whether the decimal mark is a point or a comma."""

    def __init__(self, cause: str, with_point: str, with_comma: str) -> None:
        super().__init__(cause, with_point, with_comma)
        self.cause, self.with_point, self.with_comma = cause, with_point, with_comma

    def __str__(self) -> str:
        return (
            f'{self.cause} Add decimal="." if it means {self.with_point}, or decimal="," if it '
            f"means {self.with_comma}."
        )


def quote(text: str) -> str:
    """A cell or a name for a message: one short line, with no control characters."""
    text = " ".join(text.split())
    return repr(text if len(text) <= 60 else text[:59] + "…")


def listed(items: Sequence[object], most: int = 10) -> str:
    """The first few items, and how many more there are."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more
