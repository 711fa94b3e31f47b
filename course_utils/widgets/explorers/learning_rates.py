"""The learner's α races several fixed ones, on a slider that marks the exact limit."""

from collections.abc import Iterable

from course_utils.convergence import curvature, steps_to_converge
from course_utils.data.examples import Examples
from course_utils.figures.landscape import Landscape
from course_utils.figures.numerals import rounded, short
from course_utils.figures.pens import Pen, dot
from course_utils.figures.style import BLUE, MARKERS, SERIES
from course_utils.widgets.explorers import runs, views
from course_utils.widgets.explorers.arguments import checked_alpha, checked_data, checked_steps
from course_utils.widgets.overlay import Explorer, Scene
from course_utils.widgets.overlay_controls import Control, Player, Slider, Values, log_stops

TOLERANCE = 0.001
MOST_COUNTED = 50_000

_PATH = Pen(BLUE, 2.2)
_DASHES = ((6, 4), (8, 3, 2, 3), (2, 3), (10, 3, 2, 3, 2, 3))
_RIVALS = [
    (Pen(colour, 1.4, dash), dot(colour, marker, 11))
    for colour, marker, dash in zip(SERIES[1:], MARKERS[1:], _DASHES, strict=True)
]


def _checked_rivals(rivals: Iterable[float] | None, limit: float) -> list[float]:
    if rivals is None:  # One that crawls, one that does well and one that diverges.
        return [rounded(limit / 200, 1), rounded(limit / 5, 1), rounded(limit * 1.07, 2)]
    if not isinstance(rivals, Iterable):
        raise ValueError(f"rivals must be a list of learning rates, not {rivals!r}.")
    rates = [checked_alpha(rate, "Each of the rivals") for rate in rivals]
    if len(rates) > len(_RIVALS):
        raise ValueError(f"There is room for {len(_RIVALS)} rivals, not {len(rates)}.")
    return list(dict.fromkeys(rates))


def _behaviour(land: Landscape, alpha: float) -> str:
    overshoot = curvature(land.x).overshoot
    if alpha > overshoot:
        what = "overshoots: it jumps the valley at each step, but lands lower, so it converges"
    elif alpha < overshoot / 10:
        what = "crawls: every step goes downhill, but only a little way"
    else:
        what = "goes steadily downhill and never jumps the valley"
    return runs.divergence(land, alpha) or f"α = {short(alpha)} {what}."


def learning_rates(
    data: Examples, alpha: float = 0.01, *, steps: int = 100, rivals: Iterable[float] | None = None
) -> Explorer:
    """Race your α from w = b = 0 against up to four `rivals`, by default chosen from the data."""
    data, alpha, steps = checked_data(data), checked_alpha(alpha), checked_steps(steps)
    land = Landscape.of(data)
    bend = curvature(land.x)
    rates = _checked_rivals(rivals, bend.limit)
    racers = [
        (rate, land.run(0, 0, rate, steps), *pens)
        for rate, pens in zip(rates, _RIVALS, strict=False)
    ]

    start = land.cost(0, 0) or 1.0
    floor = max(0.7 * land.cost(*land.best), start / 1e6)
    key = {"your α": views.POINT} | {f"α = {short(rate)}": head for rate, _, _, head in racers}
    track = runs.Track(
        views.map_panel(land, land.window(), "The paths", key),
        runs.cost_panel(steps, (floor, start * max(start / floor, 10) ** 0.35), start, key),
        log=True,
    )
    others = [shape for _, run, *pens in racers for shape in track.shapes(run, *pens)]
    results = "; ".join(f"α = {short(rate)}, J = {short(run.cost[-1])}" for rate, run, *_ in racers)

    def draw(values: Values) -> Scene:
        alpha = values["alpha"]
        run = land.run(0, 0, alpha, steps)

        def afterword() -> str:
            count = steps_to_converge(data.x, data.y, alpha, TOLERANCE, MOST_COUNTED)
            if count is not None:
                when = f"is under {TOLERANCE} after {count:,} steps"
            elif alpha < bend.limit:
                when = f"needs more than {MOST_COUNTED:,} steps to get under {TOLERANCE}"
            else:
                when = f"never gets under {TOLERANCE}"
            return f"The gradient's length {when}."

        words = f"{_behaviour(land, alpha)} After {steps:,} steps J is {short(run.cost[-1])}"
        words += f" (rivals: {results})." if racers else "."
        return Scene([*others, *track.shapes(run, _PATH, views.POINT)], words, afterword=afterword)

    marks = {
        f"overshoots above 1/λ = {short(bend.overshoot)}": bend.overshoot,
        f"limit 2/λ = {short(bend.limit)}": bend.limit,
    }
    stops = log_stops((min(alpha, *rates, bend.limit / 200), max(alpha, *rates, 1.5 * bend.limit)))
    controls: list[Control] = [Slider("alpha", "your α", alpha, stops, marks), Player(steps, True)]
    return Explorer("Learning rates", [track.contours, track.curve], controls, draw)
