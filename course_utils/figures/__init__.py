"""Everything that matplotlib draws, in one style."""
