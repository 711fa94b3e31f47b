"""The lessons as texts: built, linked, complete, and true to their numbers."""

import re

import nbformat
import numpy as np
import pytest
from nbconvert import HTMLExporter

from course_utils import datasets, draw
from course_utils.convergence import lowest_cost
from course_utils.display import outputs
from course_utils.engine.code import Code
from course_utils.lessons import course_at
from course_utils.regression import compute_cost, compute_gradient, gradient_step
from course_utils.teaching import build

COURSE = course_at()
FOLDER, LESSONS, EXERCISES = COURSE.notebooks, COURSE.lessons, COURSE.exercises
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)


def text(lesson_id, kind):
    cells = nbformat.read(FOLDER / f"{lesson_id}.ipynb", 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == kind)


def test_the_notebooks_are_built_from_their_sources():
    assert len(list(COURSE.folder.glob("*/lesson.md"))) == len(LESSONS)
    assert build.stale(COURSE, LESSONS) == []


@each_lesson
def test_a_lesson_sets_its_exercises_in_order_and_ends_with_its_score(lesson):
    code = text(lesson.id, "code")
    assert re.findall(r'^(?:ask|check)\("(\w+)"', code, re.MULTILINE) == [
        e.id for e in lesson.exercises
    ]
    assert code.endswith(f'summary("{lesson.id}")')
    assert all(exercise.hints and exercise.why for exercise in lesson.exercises)


@each_lesson
def test_a_committed_notebook_is_small_alive_and_gives_nothing_away(lesson):
    path = FOLDER / f"{lesson.id}.ipynb"
    content = path.read_text("utf-8")
    assert path.stat().st_size < build.LARGEST
    assert outputs.LIVE_VIEW not in content
    assert '"stderr"' not in content
    assert not re.search(r"<img(?![^>]*alt=)", content)
    code = text(lesson.id, "code")
    assert "assert" not in code
    assert not any(e.solution in code for e in lesson.exercises if isinstance(e, Code))


def test_every_mistake_links_to_a_heading():
    for exercise in EXERCISES.values():
        for mistake in getattr(exercise, "mistakes", ()):
            assert exercise.link(mistake.section).heading == (mistake.section or exercise.section)


def test_the_answers_to_number_questions_follow_from_the_maths():
    def array(*values):
        return np.array(values, float)

    computed = {
        "mean_of_squares": np.mean(array(1, -2, 4) ** 2),
        "cost_by_hand": compute_cost(array(1, 2, 3), array(1, 6, 9), 2, 1),
        "gradient_by_hand": compute_gradient(array(1, 3), array(3, 7), 1, 0)[0],
        "step_by_hand": gradient_step(array(1, 3), array(3, 7), 1, 0, 0.1)[0],
        "quiz_one_step": gradient_step(array(2), array(10), 3, 1, 0.1)[1],
    }
    assert {name: EXERCISES[name].value for name in computed} == pytest.approx(computed)


def test_numbers_in_the_prose_are_those_that_the_cells_print():
    quoted = {
        "04_gradient_descent": [("−250", "-249.999"), ("(−650, −400)", "-650.00, -400.00")],
        "05_learning_rate": [("3.43", "λ = 3.43"), ("0.292 to 0.584", "0.292, 2/λ = 0.584")],
        "06_training": [
            ("8.11e-07", "data, 8.11e-07"),
            ("in 18 steps", "after 18 steps"),
            ("1,489 square feet", "mean = 1489"),
            ("about 114 dollars", "w = 0.11367"),
            ("about 60 thousand", "squared error = 60"),
        ],
    }
    for lesson, pairs in quoted.items():
        cells = nbformat.read(FOLDER / f"{lesson}.ipynb", 4).cells
        printed = str([cell.get("outputs") for cell in cells])
        for said, shown in pairs:
            assert said in " ".join(text(lesson, "markdown").split())
            assert shown in printed
    houses, sea, days = datasets.houses(30), datasets.sea_temperatures(), datasets.weather()
    assert f"{lowest_cost(houses.x, houses.y):,.0f}" in EXERCISES["cost_under_target"].why
    assert list(sea.x[abs(sea.y - sea.y.mean()) > 2]) == [1972, 1982, 1997]
    variances = np.linalg.eigvalsh(np.cov(days.x, days.y))
    assert 0.94 < variances[1] / variances.sum() < 0.95


def test_the_scikit_learn_lines_do_what_the_lesson_says():
    (lines,) = re.findall(r"```python\n(.*?)```", text("06_training", "markdown"), re.DOTALL)
    houses = datasets.houses()
    names = {"x_train": houses.x, "y_train": houses.y}
    exec(lines, names)
    assert (names["w"], names["b"]) == pytest.approx((111.694001, 13.289634))


def test_pictures_describe_what_they_drew():
    two, points = datasets.two_houses(), datasets.three_points()
    assert "Line B has errors +4, −1, −3" in draw.two_lines().alt
    assert "w = 1.5, b = 1 and" in draw.grid_search(points, [0, 1.5, 3], [0, 1, 2]).alt
    assert "60, 42, 29, 21" in draw.shrinking_steps(two, 100, 0.12).alt
    fates = "α = 0.29: steady. α = 0.58: overshoots. α = 0.59: diverges."
    assert fates in draw.three_rates(two, [0.29, 0.58, 0.59]).alt


def test_an_html_export_shows_every_picture_and_question():
    html, _ = HTMLExporter().from_filename(str(FOLDER / "03_cost.ipynb"))
    questions = [e for e in LESSONS[3].exercises if not isinstance(e, Code)]
    assert all(f"Question: {question.title}" in html for question in questions)
    assert html.count("This is a saved view") == len(questions) + 3  # Two explorers and the score.
    assert 'alt="Contour map' in html
    assert f'type="{outputs.LIVE_VIEW}"' not in html
