"""load_table against pandas.read_csv, and fit against scikit-learn's SGDRegressor."""

import contextlib
import io
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import SGDRegressor

from benchmarks.table import Row, median_seconds
from course_utils import fit, load_table
from course_utils.lessons.linear.scaling import scale_feature

MILLION = 1_000_000


def made_up_houses(m: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    area = rng.uniform(500, 4000, m).round(1)
    return pd.DataFrame(
        {"area": area, "price": (110 * area + rng.normal(13_000, 9000, m)).round(2)}
    )


def _reading(name: str, houses: pd.DataFrame, path: Path, goal: float | None, **style: str) -> Row:
    houses.to_csv(path, index=False, **style)
    with contextlib.redirect_stderr(io.StringIO()):
        ours = median_seconds(lambda: load_table(path, "area", "price"), 3)
    # pandas is told the style, which load_table has to work out.
    baseline = median_seconds(lambda: pd.read_csv(path, **style), 3)
    return Row(f"load_table, {len(houses):,} rows, {name}", ours, "pandas.read_csv", baseline, goal)


def _fitting(houses: pd.DataFrame, goal: float | None) -> Row:
    x, y = houses["area"].to_numpy(), houses["price"].to_numpy()
    # Only the baseline has its scaling done for it.
    column, target = scale_feature(x)[0].reshape(-1, 1), scale_feature(y)[0]
    ours = median_seconds(lambda: fit(x, y), 3)
    baseline = median_seconds(lambda: SGDRegressor(random_state=0).fit(column, target), 3)
    return Row(f"fit, {len(x):,} examples", ours, "SGDRegressor", baseline, goal)


def measure() -> list[Row]:
    small, large = made_up_houses(1000), made_up_houses(MILLION)
    gaps = large.assign(price=large["price"].mask(large.index % 100 == 0))
    money = large.assign(price=large["price"].map("${:,.2f}".format))
    minutes = pd.date_range("2020", periods=MILLION, freq="min")
    dated = large.assign(area=minutes.strftime("%d/%m/%Y %H:%M"))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "houses.csv"
        return [
            _reading("clean", small, path, None),
            _reading("clean", large, path, 15),
            _reading("1% missing", gaps, path, 50),
            _reading("decimal commas", large, path, 50, sep=";", decimal=","),
            _reading("$1,234.50", money, path, 50),
            _reading("31/01/2020 23:59", dated, path, 50),
            _fitting(small, None),
            _fitting(large, 0.5),
        ]
