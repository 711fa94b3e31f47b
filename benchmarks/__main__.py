"""Run one benchmark and print its table."""

import argparse
import importlib

from benchmarks.table import print_table

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("name", choices=["explorers", "grading", "calls"])
print_table(importlib.import_module(f"benchmarks.{parser.parse_args().name}").measure())
