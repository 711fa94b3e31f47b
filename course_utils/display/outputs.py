"""The form in which the course's widgets are stored in a notebook file."""

from collections.abc import Iterator, Mapping
from typing import Any

MARK = "application/vnd.first-descent+json"
LIVE_VIEW = "application/vnd.jupyter.widget-view+json"
NO_MATHS = "mathjax_ignore tex2jax_ignore"  # Or Jupyter sets what is between two $ as maths.

_CUE = "This is a saved view. Run the cell and those above it to make it live: Run ▸ Run All Cells."


def still_bundle(html: str, text: str) -> dict[str, str]:
    """What stands in for a widget when no kernel is behind it."""
    return {"text/html": f"<div>{html}<p><em>▶ {_CUE}</em></p></div>", "text/plain": text}


def marked_outputs(notebook: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """The data of every output that one of the course's widgets made."""
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            if MARK in output.get("data", ()):
                yield output["data"]


def drop_live_views(notebook: Mapping[str, Any]) -> None:
    """Leave only the stills: a live view without its kernel shows an error in their place."""
    for data in marked_outputs(notebook):
        data.pop(LIVE_VIEW, None)


def embedded_answers(notebook: Mapping[str, Any]) -> dict[str, Any]:
    """The answers to questions that `summary` left in a notebook, by exercise id."""
    answers: dict[str, Any] = {}
    for data in marked_outputs(notebook):
        mark = data[MARK]
        if isinstance(mark, dict) and isinstance(mark.get("answers"), dict):
            answers |= mark["answers"]
    return answers
