"""The error for a mistake in what the learner gave us."""


class BadInput(ValueError):
    """Its message says all that there is to say."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, the message alone: the frames would all be ours."""
        return [str(self)]
