"""upload_table: choose a file and two of its columns, and see the line that fits them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from itertools import islice
from typing import TYPE_CHECKING

import ipywidgets as widgets

from course_utils.display.file_picker import FilePicker
from course_utils.display.outputs import NO_MATHS
from course_utils.display.still import LeavesStill
from course_utils.lessons.linear.fit import fit
from course_utils.tables.load import AmbiguousColumn, Table, TableError
from course_utils.tables.options import Options

if TYPE_CHECKING:
    from course_utils.tables.grid import Grid

MOST_BYTES = 100_000_000
_INVITATION = "Choose a CSV, TSV or .xlsx file, then a column for x and a column for y."
_PREVIEW_ROWS, _PREVIEW_COLUMNS, _PREVIEW_CHARACTERS = 5, 30, 40
_MARKS = [("choose…", None), ("a point: 1,234.5", "."), ("a comma: 1.234,5", ",")]


class TableUpload(LeavesStill, widgets.VBox):
    """`data` is the Table of the chosen columns, or None while there is none."""

    def __init__(self) -> None:
        self.data: Table | None = None
        self._name, self._content = "", b""
        self._grid: Grid | None = None
        self._busy = False
        self.picker = FilePicker("Your table", MOST_BYTES, self.load)
        self.sheet, self.x, self.y = map(_dropdown, ("Sheet", "x (feature)", "y (target)"))
        self.decimal = _dropdown("Decimal mark", _MARKS)
        self.missing = widgets.Text(
            description="Also missing",
            placeholder="such as -999; <5",
            continuous_update=False,
            style={"description_width": "initial"},
        )
        self.preview, self.result = widgets.HTML(), widgets.HTML(_result([_INVITATION]))
        self._choices = widgets.HBox([self.x, self.y, self.decimal, self.missing])
        super().__init__([self.picker, self.sheet, self.preview, self._choices, self.result])
        self.add_class("fd-upload")
        for control in (self.sheet, self._choices, self.decimal):
            _show(control, False)
        self.sheet.observe(lambda _: self._update(reread=True), "value")
        for control in (self.x, self.y, self.decimal, self.missing):
            control.observe(lambda _: self._update(reread=False), "value")

    def load(self, name: str, content: bytes | None) -> None:
        """Start again with this file. None stands for one that is too large to upload."""
        self._name, self._content = name, content or b""
        with self._quietly():
            self.sheet.options = []
            self.missing.value = ""
            self._forget_table()
        if content is None:
            self.result.value = _problem(
                f"{name} is too large to upload: the limit is {MOST_BYTES / 1e6:.0f} MB. Put it "
                "in the notebook's folder and read it with load_table."
            )
        else:
            self._update(reread=True)

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Change controls without each change starting an update."""
        self._busy = True
        try:
            yield
        finally:
            self._busy = False

    def _update(self, reread: bool) -> None:
        if self._busy:
            return
        self.data = None
        try:
            with self._quietly():
                if reread:
                    self._read()
                self.result.value = self._train()
        except AmbiguousColumn as doubt:
            _show(self.decimal, True)
            self.result.value = _problem(
                f"{doubt.cause} Choose the decimal mark above: a point if it means "
                f"{doubt.with_point}, or a comma if it means {doubt.with_comma}."
            )
        except TableError as problem:
            self.result.value = _problem(str(problem))

    def _forget_table(self) -> None:
        self.data = self._grid = None
        self.preview.value = ""
        self.decimal.index = 0
        _show(self.sheet, len(self.sheet.options) > 1)
        for control in (self._choices, self.decimal):
            _show(control, False)

    def _read(self) -> None:
        from course_utils.tables.files import read_grid

        self._forget_table()
        grid = self._grid = read_grid(self._content, (), Options(sheet=self.sheet.value))
        if not self.sheet.options and len(grid.sheets) > 1:
            self.sheet.options = grid.sheets
            self.sheet.index = 0
            _show(self.sheet, True)
        layout = grid.layout
        labels = [layout.label(column) for column in range(len(layout.names))]
        options = [
            (f"{_short(label)} (position {at})" if labels.count(label) > 1 else _short(label), at)
            for at, label in enumerate(labels)
            if layout.names[at] or at in layout.numeric
        ]
        pair = layout.numeric if len(layout.numeric) == 2 else (None, None)
        for picker, column in zip((self.x, self.y), pair, strict=True):
            picker.options = [("choose…", None), *options]
            picker.index = 0
            picker.value = column
        self.preview.value = _preview(self._name, labels, grid)
        _show(self._choices, True)

    def _train(self) -> str:
        from course_utils.tables.pairs import read_pairs

        if self._grid is None or self.x.value is None or self.y.value is None:
            return _result(["Now choose a column for x and a column for y."])
        missing = tuple(filter(None, map(str.strip, self.missing.value.split(";"))))
        options = Options(self.decimal.value, missing)
        grid = replace(self._grid, notes=())  # They name other sheets, which the list shows.
        data = self.data = read_pairs(grid, self.x.value, self.y.value, options)
        if any("decimal=" in note for note in data.notes):
            _show(self.decimal, True)
        try:
            line = fit(data.x, data.y, x_label=data.x_label, y_label=data.y_label)._repr_html_()
        except ValueError as problem:
            line = _problem(str(problem))
        return _result([data.heading, *data.remarks]) + line

    def still_html(self) -> str:
        return f"<p>{_INVITATION}</p>"

    def still_text(self) -> str:
        return f"Upload: {_INVITATION}"


def upload_table() -> TableUpload:
    """A widget that reads the learner's own table. Its `data` is what load_table would return."""
    return TableUpload()


def _dropdown(label: str, options: Sequence[tuple[str, str | None]] = ()) -> widgets.Dropdown:
    return widgets.Dropdown(
        description=label, options=options, style={"description_width": "initial"}
    )


def _show(control: widgets.DOMWidget, shown: bool) -> None:
    control.layout.display = None if shown else "none"


def _short(text: str) -> str:
    return text if len(text) <= _PREVIEW_CHARACTERS else text[: _PREVIEW_CHARACTERS - 1] + "…"


def _result(sentences: Sequence[str]) -> str:
    paragraphs = "".join(f"<p>{escape(sentence)}</p>" for sentence in sentences)
    return f'<div class="{NO_MATHS}" role="status">{paragraphs}</div>'


def _problem(message: str) -> str:
    return f'<p class="fd-upload-problem {NO_MATHS}" role="alert">{escape(message)}</p>'


def _preview(name: str, labels: Sequence[str], grid: "Grid") -> str:
    def cells(tag: str, texts: Sequence[str]) -> str:
        shown = [*texts[:_PREVIEW_COLUMNS], *["…"] * (len(texts) > _PREVIEW_COLUMNS)]
        return (
            "<tr>" + "".join(f"<{tag}>{escape(_short(text))}</{tag}>" for text in shown) + "</tr>"
        )

    rows = islice((row for row in grid.head if any(row)), _PREVIEW_ROWS)
    return (
        f'<div class="fd-upload-preview {NO_MATHS}" tabindex="0" role="region" '
        'aria-label="Preview"><table>'
        f"<caption>The first rows of {escape(name)}</caption>"
        f"<thead>{cells('th', labels)}</thead>"
        f"<tbody>{''.join(cells('td', row) for row in rows)}</tbody></table></div>"
    )
