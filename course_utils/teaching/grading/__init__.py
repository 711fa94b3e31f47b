"""Grade a class: read what was handed in, observe it in a sandbox, judge it outside, report."""
