"""Run saved notebooks and score them, in one way for hand-in and for the grader."""
