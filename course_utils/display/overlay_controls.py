"""The controls under an explorer's pictures. The browser builds them from these declarations."""

import math
from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from course_utils.display.numerals import Limits, round_below, rounded

Values = dict[str, float]


@dataclass(frozen=True)
class Slider:
    """A number that slides from stop to stop, and can be typed anywhere between the ends."""

    name: str
    label: str
    start: float
    stops: tuple[float, ...]
    marks: Mapping[str, float] = field(default_factory=dict)
    only_stops: bool = False  # For a count, which has nothing between its stops.

    @property
    def limits(self) -> Limits:
        return min(self.stops[0], self.start), max(self.stops[-1], self.start)

    def nearest(self, value: float) -> float:
        index = bisect_left(self.stops, value)
        return min(self.stops[max(index - 1, 0) : index + 1], key=lambda stop: abs(stop - value))

    def for_browser(self) -> dict[str, Any]:
        shares = np.linspace(0, 1, len(self.stops))
        marks = [
            [text, float(np.interp(at, self.stops, shares))] for text, at in self.marks.items()
        ]
        return {"kind": "slider", "stops": self.stops, "marks": marks}


@dataclass(frozen=True)
class Switch:
    """Off is 0 and on is 1."""

    name: str
    label: str
    start: float = 0.0
    limits: Limits = (0, 1)

    def for_browser(self) -> dict[str, Any]:
        return {"kind": "switch"}


@dataclass(frozen=True)
class Button:
    """Sets some values from the present ones."""

    name: str
    label: str
    press: Callable[[Values], Values]

    def for_browser(self) -> dict[str, Any]:
        return {"kind": "button"}


@dataclass(frozen=True)
class Player:
    """Steps, plays and scrubs through shapes that the browser already has.

    A `replay` starts at the end, so that a slider beside it shows each whole run at once. Its
    step is not one of the explorer's values.
    """

    steps: int
    replay: bool = False
    name: str = "step"
    label: str = "step"

    @property
    def start(self) -> float:
        return self.steps if self.replay else 0

    @property
    def limits(self) -> Limits:
        return 0, self.steps

    def for_browser(self) -> dict[str, Any]:
        return {"kind": "player", "steps": self.steps, "replay": self.replay}


Control = Slider | Switch | Button | Player


def even_stops(limits: Limits, step: float | None = None) -> tuple[float, ...]:
    """The multiples of a step between the limits. By default it is round, and gives 150 to 750."""
    step = step or round_below((limits[1] - limits[0]) / 150)
    first, last = math.ceil(round(limits[0] / step, 6)), math.floor(round(limits[1] / step, 6))
    return tuple(rounded(count * step, 14) for count in range(first, last + 1))


def log_stops(limits: Limits) -> tuple[float, ...]:
    """Numbers of two digits, each about 5% above the last, over whole powers of ten."""
    first, last = math.floor(math.log10(limits[0])), math.ceil(math.log10(limits[1]))
    tens = [*range(10, 30), *range(30, 60, 2), *range(60, 100, 5)]
    stops = [float(f"{ten}e{power - 1}") for power in range(first, last) for ten in tens]
    return (*stops, float(f"1e{last}"))
