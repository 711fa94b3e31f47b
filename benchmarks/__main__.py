"""Run one benchmark and print its table."""

import argparse
import compileall
import importlib

import course_utils
from benchmarks.table import print_table

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("name", choices=["explorers", "grading", "calls"])
name = parser.parse_args().name
compileall.compile_dir(course_utils.__path__[0], quiet=1)  # As it is after any first use.
print_table(importlib.import_module(f"benchmarks.{name}").measure())
