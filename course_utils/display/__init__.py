"""All that a learner sees: panels, questions, the overlay and the style of figures."""
