"""All that a lesson's exercises.py and held.py need, in one import."""

from course_utils.engine.code import Code
from course_utils.engine.mistake import Mistake, acts_like
from course_utils.engine.probes import Probes
from course_utils.engine.questions import (
    Choice,
    ChooseOne,
    ChooseSeveral,
    Item,
    Number,
    PredictThenRun,
    Sliders,
    Slip,
    Sort,
    varies,
)
from course_utils.engine.typed_number import term, written

__all__ = [
    "Choice",
    "ChooseOne",
    "ChooseSeveral",
    "Code",
    "Item",
    "Mistake",
    "Number",
    "PredictThenRun",
    "Probes",
    "Sliders",
    "Slip",
    "Sort",
    "acts_like",
    "term",
    "varies",
    "written",
]
