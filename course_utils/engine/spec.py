"""The hidden asserts of a code exercise: a reference function, and inputs to compare it on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils.engine.values import Probe


@dataclass(frozen=True, eq=False)
class Spec:
    """What an answer must do. The answer is called by position, so its own names are free."""

    reference: Callable[..., Any]
    results: tuple[str, ...]  # A name for each value returned.
    by_hand: tuple[Probe, ...]  # Small enough to check on paper. The first is shown if it fails.
    fresh: Callable[[np.random.Generator], Sequence[Probe]]  # The first should be a typical one.
    earlier: tuple["Spec", ...] = ()  # Exercises whose functions an answer is likely to call.

    @property
    def name(self) -> str:
        return self.reference.__name__

    def probes(self, seed: int) -> list[Probe]:
        """A typical probe twice, then once with each argument changed, then all the others."""
        typical, *others = self.fresh(np.random.default_rng(seed))
        twins = [{**typical, name: _nudged(value)} for name, value in typical.items()]
        return [typical, typical, *twins, *others, *self.by_hand]

    def task(self, seed: int, *, with_earlier: bool = True) -> dict[str, Any]:
        """What `observe` needs, as plain data."""
        earlier = self.earlier if with_earlier else ()
        return {
            "reference": f"{self.reference.__module__}:{self.name}",
            "results": len(self.results),
            "probes": self.probes(seed),
            "earlier": {spec.name: spec.task(seed, with_earlier=False) for spec in earlier},
        }


def _nudged(value: Any) -> Any:
    if isinstance(value, list):
        return [0.83 * item + 0.11 for item in value]
    return value + 1 if isinstance(value, int) else 0.83 * value
