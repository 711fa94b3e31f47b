"""The still pictures of the lessons. `draw` gathers them."""
