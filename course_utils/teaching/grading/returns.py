"""The feedback pages as one archive, under the names by which Canvas and Moodle take them back."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from course_utils.teaching.grading.platforms import Tag
from course_utils.teaching.grading.results import Grade
from course_utils.zipping import zipped


def _as_notebook(page: bytes) -> bytes:
    body = page.decode().partition("<body>")[2].partition("</body>")[0]
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": body}}
    cell = {"cell_type": "code", "source": "", "outputs": [output], "execution_count": None}
    cells: list[object] = [{**cell, "metadata": {}}]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}).encode()


def _for_canvas(tag: Tag, page: bytes) -> tuple[str, bytes]:
    # Canvas takes the first two numbers in a name as the student and their upload.
    name = re.sub(r"^(\d*|anon)$", "student", re.sub(r"[\W_]", "", tag.name))
    start = f"{name}_{tag.id}" if tag.id.isdigit() else tag.id
    stem = f"{start}_{tag.upload}_feedback"
    # The student gets it under the name of that upload, so it has to open as the same kind of file.
    if tag.file.lower().endswith(".zip"):
        return f"{stem}.zip", zipped([("feedback.html", page)])
    if tag.file.lower().endswith(".ipynb"):
        return f"{stem}.ipynb", _as_notebook(page)
    return f"{stem}.html", page


def _files(grades: Sequence[Grade], out: Path) -> Iterator[tuple[str, bytes]]:
    for grade in grades:
        tag, page = grade.student.upload, (out / grade.page).read_bytes()
        if tag and tag.platform == "canvas":
            yield _for_canvas(tag, page)
        elif tag and tag.platform == "moodle":
            name = re.sub(r"^[.~]+|[_/\\]", " ", grade.student.name)  # Or Moodle would misread it.
            yield f"{name}_{tag.id}_assignsubmission_file_feedback.html", page
        else:
            yield f"{grade.student.file_name}.html", page


def feedback_archive(grades: Sequence[Grade], out: Path) -> bytes:
    """A zip of these students' pages, which have been written under `out`."""
    return zipped(_files(grades, out))
