"""The gradebooks for each platform, the feedback pages and the class report."""

import json
import re

import pytest

from course_utils.teaching.grading.pages import distribution
from tests.grading.classroom import (
    FULL,
    NO_HALF,
    feedback,
    grade,
    read_table,
    with_cells,
    write_files,
    zipped,
)


@pytest.fixture
def graded(sandbox, tmp_path):
    """Grades lesson 03 in a bulk download of these files, and gives the output folder."""

    def run(files, *options):
        write_files(tmp_path, {"download.zip": zipped(files)})
        grade(tmp_path / "download.zip", tmp_path / "out", "--lessons", "03", *options)
        return tmp_path / "out"

    return run


def _lines(path):
    return path.read_text("utf-8").splitlines()


def _late(out):
    return [name for name, row in read_table(out / "submissions.csv").items() if row["late"]]


def test_canvas(graded, solved):
    files = {
        "testal_11_1000_03_cost-1.ipynb": with_cells(solved, NO_HALF),
        "testal_11_999_03_cost.ipynb": solved,
        "testal_LATE_12_1001_work.zip": zipped({"03_cost.ipynb": solved}),
        "testbo_13_1002_03_cost.ipynb": "{",
    }
    out = graded(files, "--assignment", "Week 1 (77)")
    assert _lines(out / "canvas.csv") == [
        "Student,ID,Section,Week 1 (77)",
        f"Points Possible,,,{FULL}",
        f"testal,11,,{FULL - 1}",
        f"testal,12,,{FULL}",
        "testbo,13,,",
    ]
    assert _late(out) == ["testal (12)"]


def test_moodle_with_and_without_its_worksheet(graded, solved, tmp_path):
    files = {
        "Zoë Test_7_assignsubmission_file/03_cost.ipynb": solved,
        "Zoë Test_8_assignsubmission_file/03_cost.ipynb": "{",
    }
    assert _lines(graded(files) / "moodle.csv") == [
        "Identifier,Full name,Grade,Last modified (grade)",
        f"Participant 7,Zoë Test,{FULL},-",
        "Participant 8,Zoë Test,,-",
    ]
    sheet = [
        "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade)",
        "Participant 7,Zoë Test,Submitted for grading - 2 hours late,,100.00,-",
        "Participant 8,Zoë Test,Submitted for grading,,100.00,-",
        'Participant 9,Al Test,No submission,5.00,100.00,"Tuesday, 5 January 2027, 9:00 AM"',
    ]
    write_files(tmp_path, {"sheet.csv": "\ufeff" + "\n".join(sheet)})
    out = graded(files, "--worksheet", tmp_path / "sheet.csv")
    assert _lines(out / "moodle.csv") == [sheet[0], sheet[1].replace(",,", ",100,"), *sheet[2:]]
    assert _late(out) == ["Zoë Test (7)"]


def test_blackboard(graded, solved):
    files = {
        "Week_1_s_1_attempt_2027-01-05-09-00-00_03_cost.ipynb": solved,
        "Week_1_s_1_attempt_2027-01-06-09-00-00_again.ipynb": with_cells(solved, NO_HALF),
        "Week_1_s_1_attempt_2027-01-06-09-00-00.txt": "Name: Al Test (s_1)\nAssignment: Week_1",
        "Week_1_s_2_attempt_2027-01-04-09-00-00_03_cost.ipynb": "{",
        "Week_1_s_2_attempt_2027-01-05-09-00-00_03_cost.ipynb": solved,
        "Week_1_s_2_attempt_2027-01-05-09-00-00.txt": "Name: Bo Test (s_2)\nAssignment: Week_1",
    }
    out = graded(files, "--due", "2027-01-05 23:59")
    expected = ["Username,First Descent", f"s_1,{FULL - 1}", f"s_2,{FULL}"]
    assert _lines(out / "blackboard.csv") == expected
    assert _late(out) == ["Al Test (s_1)"]


def test_gradescope(graded, solved):
    out = graded({"a.ipynb": with_cells(solved, NO_HALF), "notes.txt": ""}, "--single")
    results = json.loads((out / "results.json").read_bytes())
    assert results["score"] == FULL - 1 == sum(test["score"] for test in results["tests"])
    assert [test["max_score"] for test in results["tests"]] == [1] * FULL
    assert [test["name"] for test in results["tests"] if not test["score"]] == ["compute_cost"]
    out = graded({"a.ipynb": "{"}, "--single")
    assert "score" not in json.loads((out / "results.json").read_bytes())


def test_names_and_messages_stay_text(graded, solved):
    markup = "<img src=x onerror=alert(1)>"
    shouts = with_cells(
        solved, f"def compute_cost(x, y, w, b): raise ValueError('`{markup}\\ud800`')"
    )
    out = graded({"=1+1.ipynb": shouts, f"{markup}.ipynb": solved, "@b/-x.ipynb": "{"})
    assert set(read_table(out / "grades.csv")) == {"'=1+1", "'@b", markup}
    assert "<code>compute_cost</code>" in feedback(out, "'=1+1")
    assert "&lt;img" in feedback(out, "'=1+1")
    for page in out.rglob("*.html"):
        assert not re.search(r"<img|<script|<link|https?:", page.read_text("utf-8"))


def test_the_report_counts_students_and_names_the_section(graded, solved):
    wrong = with_cells(solved, NO_HALF)
    files = {"a.ipynb": wrong, "b.ipynb": wrong, "c.ipynb": wrong, "d.ipynb": solved, "e.ipynb": ""}
    report = (graded(files) / "report.html").read_text("utf-8")
    rows = [
        re.sub(r"\s*(<[^>]*>\s*)+", " ", row) for row in re.findall(r"<tr.*?</tr>", report, re.S)
    ]
    assert any(row.startswith(" 3 ") and "Why the half" in row for row in rows)
    assert any(row.endswith("compute_cost 25% 3 0 ") for row in rows)


@pytest.mark.parametrize("maximum", [1, 7, 15, 16, 45, 100])
def test_every_total_is_in_exactly_one_bar(maximum):
    for total in range(maximum + 1):
        assert sum(count for _, count in distribution([total], maximum)) == 1
