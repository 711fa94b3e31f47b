"""The controls for each kind of question."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import singledispatch
from typing import Any

import ipywidgets

from course_utils.engine.questions import ChooseOne, ChooseSeveral, Number, Question, Sliders, Sort


@dataclass(frozen=True)
class Controls:
    """A widget, with a way to read an answer from it and a way to put one in."""

    widget: ipywidgets.Widget
    get: Callable[[], Any]
    set: Callable[[Any], None]
    picture: Callable[[], str] = str  # What a saved notebook shows of it, as HTML.


@singledispatch
def controls(question: Question, submit: Callable[[], object]) -> Controls:
    """The controls for a question. `submit` does what the Check button does."""
    raise NotImplementedError(type(question))


@controls.register
def _choose_one(question: ChooseOne, submit: Callable[[], object]) -> Controls:
    options = [(choice.text, choice.key) for choice in question.choices]
    radio = ipywidgets.RadioButtons(options=options, value=None)
    return Controls(radio, lambda: radio.value, lambda key: setattr(radio, "value", key))


@controls.register
def _choose_several(question: ChooseSeveral, submit: Callable[[], object]) -> Controls:
    boxes = {
        choice.key: ipywidgets.Checkbox(description=choice.text, indent=False)
        for choice in question.choices
    }

    def tick(keys: list[str]) -> None:
        for key, box in boxes.items():
            box.value = key in keys

    return Controls(
        ipywidgets.VBox(list(boxes.values())),
        lambda: [key for key, box in boxes.items() if box.value],
        tick,
    )


@controls.register
def _sort(question: Sort, submit: Callable[[], object]) -> Controls:
    options = [("choose…", ""), *((kind, kind) for kind in question.kinds)]
    menus = {
        item.key: ipywidgets.Dropdown(description=item.text, options=options)
        for item in question.items
    }

    def choose(kinds: dict[str, str]) -> None:
        for key, menu in menus.items():
            menu.value = kinds[key]

    return Controls(
        ipywidgets.VBox(list(menus.values())),
        lambda: {key: menu.value for key, menu in menus.items()},
        choose,
    )


@controls.register
def _number(question: Number, submit: Callable[[], object]) -> Controls:
    field = ipywidgets.Text(description=question.label)
    field.on_msg(lambda _, content, __: content.get("event") == "submit" and submit())  # Enter.
    return Controls(field, lambda: field.value, lambda text: setattr(field, "value", str(text)))


@controls.register
def _sliders(question: Sliders, submit: Callable[[], object]) -> Controls:
    from course_utils import explorers as explore

    explorer = getattr(explore, question.explorer)(**question.options())
    return Controls(
        explorer,
        lambda: {name: float(explorer.values[name]) for name in question.example},
        lambda values: explorer.set(**{name: values[name] for name in question.example}),
        explorer.still_html,
    )
