"""The pictures of lesson 01."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.display.picture import Picture
from course_utils.display.style import GREY, INK, MARKERS, SERIES, panels, render, styled
from course_utils.lessons.linear import datasets
from course_utils.regression import Vector


@styled()
def with_and_without_labels() -> Picture:
    """The penguins with their species, and without."""
    birds, species = datasets.penguins()
    figure, (labelled, unlabelled) = panels(2)
    for name, colour, marker in zip(np.unique(species), SERIES, MARKERS, strict=False):
        own = species == name
        labelled.plot(birds.x[own], birds.y[own], marker, color=colour, ms=4, mew=0, label=name)
    labelled.legend(loc="lower right", handletextpad=0, markerscale=1.5)
    unlabelled.plot(birds.x, birds.y, "o", color=GREY, ms=4, mew=0)
    for axes, title in ((labelled, "With labels"), (unlabelled, "Without labels")):
        axes.set(title=title, xlabel=birds.x_label, ylabel=birds.y_label)
    return render(
        figure,
        f"Bill length against flipper length for {len(species)} penguins, twice. With labels, "
        "Adelie have short flippers and short bills, Chinstrap short flippers and long bills, and "
        "Gentoo long flippers. Without labels, the same three clumps can still be seen.",
    )


@styled()
def k_means(move_centres: Callable[..., Any], rounds: int = 10) -> Picture:
    """The penguins' centres at a poor start, and after some rounds with this `move_centres`."""
    birds, _ = datasets.penguins()
    table = np.column_stack([birds.x, birds.y])

    def distances(centres: Vector) -> Vector:
        return np.asarray(np.linalg.norm(table[:, None] - centres, axis=2))

    path = [np.array([[175.0, 55.0], [185.0, 34.0], [200.0, 58.0]])]
    for _ in range(rounds):
        nearest = distances(path[-1]).argmin(axis=1)
        path.append(np.column_stack([np.ravel(move_centres(x, nearest, 3)) for x in table.T]))
    figure, both = panels(2)
    titles = []
    for axes, when, so_far in zip(
        both, ("Start", f"Round {rounds}"), (path[:1], path), strict=True
    ):
        away = distances(so_far[-1])
        for number, (colour, marker) in enumerate(zip(SERIES[:3], MARKERS, strict=False)):
            own, trail = table[away.argmin(axis=1) == number], np.array(so_far)[:, number]
            axes.plot(*own.T, marker, color=colour, ms=3.5, mew=0, alpha=0.6)
            axes.plot(*trail.T, ".-", color=INK, lw=1.2, ms=4, zorder=3)
            axes.plot(*trail[-1], marker, color=colour, ms=12, mec=INK, mew=2, zorder=4)
        titles.append(f"{when}: average distance {away.min(axis=1).mean():.1f} mm")
        axes.set(title=titles[-1], xlabel=birds.x_label, ylabel=birds.y_label)
    return render(
        figure,
        "The penguins with three centres, twice. The centres move from the edge of the cloud "
        f"into it. {'. '.join(titles)}.",
    )
