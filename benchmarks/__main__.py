"""Run one benchmark and print its table."""

import argparse
import compileall
import importlib
import sysconfig
import warnings

import course_utils
from benchmarks.table import print_table

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("name", choices=["explorers", "grading", "calls", "scale", "site"])
name = parser.parse_args().name
# As they are after any first use: our code and the baselines' alike.
with warnings.catch_warnings(action="ignore"):
    for folder in (course_utils.__path__[0], sysconfig.get_path("purelib")):
        compileall.compile_dir(folder, quiet=2)
print_table(importlib.import_module(f"benchmarks.{name}").measure())
