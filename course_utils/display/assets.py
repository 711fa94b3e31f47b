"""The JavaScript and CSS in static/."""

from importlib.resources import files


def static(*names: str) -> str:
    """These files as one text, since a widget's script cannot import its neighbours."""
    return "\n".join(
        (files("course_utils.display") / "static" / n).read_text("utf-8") for n in names
    )
