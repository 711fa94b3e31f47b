"""How load_table reads a file: files, then a grid of text, then rows and values, then a Table."""
