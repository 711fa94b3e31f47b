"""For instructors and authors. Nothing on the learner's path imports this."""
