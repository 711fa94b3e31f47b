"""Probe an answer, observe it, judge it and name the mistake. Nothing here displays anything."""
