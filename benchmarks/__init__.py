"""Timings of the course beside stated baselines: `python -m benchmarks NAME`."""
