"""The arguments of load_table that settle what a file leaves open."""

from dataclasses import dataclass

from course_utils.tables.problems import TableError


@dataclass(frozen=True)
class Options:
    """See load_table for what each one means."""

    decimal: str | None = None
    missing: tuple[str, ...] = ()
    sheet: str | int | None = None
    header_row: int | None = None
    delimiter: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise TableError(f'decimal must be "." or ",", not {self.decimal!r}.')
        row = self.header_row
        if row is not None and not (isinstance(row, int) and row >= 0):
            raise TableError(
                f"header_row must be a row number, counted from 1, or 0 for none, not {row!r}."
            )
        mark = self.delimiter
        if mark is not None and not (
            isinstance(mark, str) and len(mark) == 1 and mark.isascii() and mark not in '"\r\n\0'
        ):
            raise TableError(f'delimiter must be one character, such as ";", not {mark!r}.')
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, TypeError):
            raise TableError(
                f'{self.encoding!r} is not an encoding. Try one such as "utf-8" or "cp1252".'
            ) from None
