"""The table that every benchmark prints."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One of our timings beside its baseline, both in seconds."""

    name: str
    ours: float
    baseline_name: str
    baseline: float
    goal: float | None = 1.0  # Our time may be this many baselines. None: shown, but has no goal.

    @property
    def ratio(self) -> float:
        """Above 1, we are faster than the goal asks."""
        return (self.goal or 1.0) * self.baseline / self.ours


def median_seconds(work: Callable[[], object], repeats: int = 7) -> float:
    """The median wall time of `work()`."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def print_table(rows: Sequence[Row]) -> None:
    """A Markdown table, then the worst ratio alone on the last line."""
    print("| What | Ours (ms) | Baseline | Baseline (ms) | Allowed | Ratio |")
    print("|---|--:|---|--:|--:|--:|")
    for row in rows:
        allowed = "no goal" if row.goal is None else f"{row.goal:g}×"
        print(
            f"| {row.name} | {row.ours * 1000:.1f} | {row.baseline_name} "
            f"| {row.baseline * 1000:.1f} | {allowed} | {row.ratio:.2f} |"
        )
    print(f"{min(row.ratio for row in rows if row.goal is not None):.2f}")
