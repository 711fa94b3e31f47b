"""The explorers, as the lessons call them: `explore.line(houses)`.

Each returns a widget with `.values` and `.set(**values)`.
"""

from course_utils.widgets.explorers.centres import centres
from course_utils.widgets.explorers.cost_map import cost_map
from course_utils.widgets.explorers.descent import descent
from course_utils.widgets.explorers.learning_rates import learning_rates
from course_utils.widgets.explorers.line import line
from course_utils.widgets.explorers.outlier_cut import outlier_cut
from course_utils.widgets.explorers.projection import projection
from course_utils.widgets.explorers.squares import squares
from course_utils.widgets.explorers.tangent import tangent
from course_utils.widgets.explorers.threshold import threshold
from course_utils.widgets.explorers.two_valleys import two_valleys
from course_utils.widgets.explorers.update_order import update_order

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
