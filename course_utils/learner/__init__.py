"""Checking and asking, what is stored, starting the course and handing it in."""
