"""One module for each explorer, and the parts that several of them share."""
