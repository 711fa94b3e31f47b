"""The picture of lesson 01."""

import numpy as np

from course_utils.display.picture import Picture
from course_utils.display.style import GREY, MARKERS, SERIES, panels, render, styled
from course_utils.lessons.linear import datasets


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
