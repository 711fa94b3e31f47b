"""A finished picture, which a notebook shows and a screen reader can describe."""

import base64
from dataclasses import dataclass
from html import escape


@dataclass(frozen=True, repr=False)
class Picture:
    """A PNG, its alternative text, and its size on screen in CSS pixels."""

    png: bytes
    alt: str
    width: int
    height: int

    @property
    def data_url(self) -> str:
        return "data:image/png;base64," + base64.b64encode(self.png).decode("ascii")

    def _repr_html_(self) -> str:
        return (
            f'<img src="{self.data_url}" alt="{escape(self.alt)}" width="{self.width}" '
            'style="max-width:100%;height:auto">'
        )

    def __repr__(self) -> str:
        return f"Figure: {self.alt}"
