"""A training set that was read from a file, with an account of what was not."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain

from course_utils.lessons.linear.examples import Examples
from course_utils.tables.problems import listed, quote


@dataclass(frozen=True, eq=False, repr=False)
class Table(Examples):
    """Two columns of a file. Rows are numbered from 1, as a spreadsheet numbers them."""

    reasons: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # Why, and which rows.
    notes: tuple[str, ...] = ()  # What was assumed in reading the rest.

    @property
    def left_out(self) -> tuple[int, ...]:
        """The number of each row below the header that was left out, empty rows apart."""
        return tuple(sorted(chain.from_iterable(self.reasons.values())))

    @property
    def remarks(self) -> tuple[str, ...]:
        """All that the learner should know about the reading, a sentence or two each."""
        left_out = (
            f"Left out {len(rows):,} {_rows(rows)} ({reason}): {_rows(rows)} {listed(rows)}."
            for reason, rows in self.reasons.items()
        )
        return (*left_out, *self.notes)

    @property
    def heading(self) -> str:
        """What was read, in one line."""
        return (
            f"Table: {len(self.x):,} examples, x = {quote(self.x_label)}, y = {quote(self.y_label)}"
        )

    def __repr__(self) -> str:
        return "\n".join((self.heading, *self.remarks))


def _rows(rows: tuple[int, ...]) -> str:
    return "row" if len(rows) == 1 else "rows"
