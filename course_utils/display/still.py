"""What a widget leaves in a saved notebook, where no kernel stands behind it."""

from typing import Any

from course_utils.display.outputs import MARK, still_bundle


class LeavesStill:
    """Mixin for a top-level widget; list it before the ipywidgets base class.

    The output carries plain HTML beside the live widget. The build and the save hook drop the
    live part, so a notebook without a kernel shows the HTML and a cue to run the cell.
    """

    def still_html(self) -> str:
        """A picture or the text. Inline styles only: an untrusted notebook loses the rest."""
        raise NotImplementedError

    def still_text(self) -> str:
        """The same for a terminal. nbval compares it, so it is the same in every run."""
        raise NotImplementedError

    def mark(self) -> dict[str, Any]:
        """Plain data stored with the output, which tells the save hook that it is ours."""
        return {"kind": "widget"}

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        live = super()._repr_mimebundle_(**options)  # type: ignore[misc]
        data = live[0] if isinstance(live, tuple) else live
        return {**data, **still_bundle(self.still_html(), self.still_text()), MARK: self.mark()}

    def __repr__(self) -> str:
        return self.still_text()
