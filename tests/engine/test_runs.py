import numpy as np
import pytest

from course_utils import datasets, diagnose
from course_utils.convergence import best_line
from course_utils.regression import gradient_descent

TWO, FEET = datasets.two_houses(), datasets.houses_in_square_feet()


@pytest.mark.parametrize(
    ("data", "alpha", "findings"),
    [
        (TWO, 0.2, ()),
        (TWO, 0.5, ("overshooting",)),
        (TWO, 0.583, ("overshooting", "crawling")),
        (TWO, 0.584, ("diverging",)),
        (TWO, 0.001, ("crawling",)),
        (FEET, 0.1, ("diverging", "unscaled")),
        (FEET, 1e-7, ("crawling", "unscaled")),
    ],
)
def test_findings(data, alpha, findings):
    assert diagnose(data.x, data.y, alpha).findings == findings


@pytest.mark.parametrize("seed", range(8))
def test_the_suggested_alpha_works(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(rng.uniform(-2, 2), rng.uniform(0.5, 4), 30), rng.normal(5, 9, 30)
    alpha = diagnose(x, y, 50).alpha
    assert gradient_descent(x, y, 0, 0, alpha, 3000)[:2] == pytest.approx(best_line(x, y))


def test_missing_values_are_located():
    advice = diagnose([1, 2, 3], [1, float("nan"), 3], 0.1)
    assert (advice.findings, advice.alpha) == (("missing-values",), None)
    assert "`y`" in repr(advice)
    assert "position 1" in repr(advice)


def test_rising_costs_with_a_safe_alpha_are_blamed_on_the_code():
    right = gradient_descent(TWO.x, TWO.y, 0, 0, 0.2, 600)[2]
    assert diagnose(TWO.x, TWO.y, 0.2, costs=right).findings == ()
    assert diagnose(TWO.x, TWO.y, 0.2, costs=right[::-1]).findings == ("uphill",)


@pytest.mark.parametrize("alpha", [0, -0.1, "0.1", float("nan")])
def test_a_bad_alpha_is_refused(alpha):
    with pytest.raises(ValueError, match="positive number"):
        diagnose(TWO.x, TWO.y, alpha)
