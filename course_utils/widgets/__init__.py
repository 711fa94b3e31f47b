"""Everything that a learner can press, type in or drag."""
