"""The bundled data sets, and the learner's own table."""
