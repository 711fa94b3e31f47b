"""The explorers, as the lessons call them: `explore.line(houses)`.

Each returns a widget with `.values` and `.set(**values)`. A lesson may add its own, in an
explorers.py in its folder.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from course_utils.explorers.centres import centres
    from course_utils.explorers.cost_map import cost_map
    from course_utils.explorers.descent import descent
    from course_utils.explorers.learning_rates import learning_rates
    from course_utils.explorers.line import line
    from course_utils.explorers.outlier_cut import outlier_cut
    from course_utils.explorers.projection import projection
    from course_utils.explorers.squares import squares
    from course_utils.explorers.tangent import tangent
    from course_utils.explorers.threshold import threshold
    from course_utils.explorers.two_valleys import two_valleys
    from course_utils.explorers.update_order import update_order

__all__ = [
    "centres",
    "cost_map",
    "descent",
    "learning_rates",
    "line",
    "outlier_cut",
    "projection",
    "squares",
    "tangent",
    "threshold",
    "two_valleys",
    "update_order",
]


def __getattr__(name: str) -> Any:
    # Each loads on first use, so that a lesson's first cell does not wait for matplotlib.
    if name not in __all__:
        from course_utils.lessons.draw import from_lessons

        if name == "overfitting" and (explorer := from_lessons("explorers", name)):
            return explorer
        raise AttributeError(f"There is no explorer called {name!r}.")
    # Importing gives the name to the module, and this gives it to the function.
    globals()[name] = getattr(import_module(f"{__name__}.{name}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
