"""An observation laid beside the right answers, in the form that mistakes are matched against."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from course_utils.engine.spec import Spec
from course_utils.engine.values import Part, Probe, arguments, as_part, close, noise, split
from course_utils.engine.verdict import Crash

# Looser than passing: a wrong run can diverge, which magnifies rounding.
_LIKENESS = 1e-7


@dataclass(frozen=True, eq=False)
class Call:
    """One call of the answer."""

    probe: Probe
    by_hand: bool
    wanted: list[Any]  # The right results.
    record: Mapping[str, Any]

    @cached_property
    def given(self) -> list[Any]:
        return arguments(self.probe)

    @cached_property
    def floor(self) -> float:
        return noise(self.probe)

    @cached_property
    def m(self) -> int:
        return max((len(v) for v in self.probe.values() if isinstance(v, list)), default=1)

    @property
    def steps(self) -> int:
        return max((v for v in self.probe.values() if isinstance(v, int)), default=1)

    @cached_property
    def want(self) -> list[Part]:
        return [np.asarray(value, float) for value in self.wanted]

    @cached_property
    def results(self) -> list[Any] | None:
        """What came back, one entry a result. None if nothing did, or the wrong number."""
        return split(self.record["value"], len(self.want)) if "value" in self.record else None

    @cached_property
    def got(self) -> list[Part | None]:
        return [as_part(value) for value in self.results or [None] * len(self.want)]

    @cached_property
    def agreeing(self) -> list[bool]:
        return [close(*pair, self.floor) for pair in zip(self.got, self.want, strict=True)]

    @cached_property
    def crash(self) -> Crash | None:
        if "crash" not in self.record:
            return None
        return Crash(**{key: str(v) for key, v in self.record["crash"].items()})  # type: ignore[arg-type]

    @property
    def right(self) -> bool:
        return all(self.agreeing) and "changed" not in self.record


def _results(spec: Spec, value: Any) -> list[Any]:
    return [value] if len(spec.results) == 1 else list(value)


@lru_cache(maxsize=32)  # A whole class is graded with one seed.
def _expected(spec: Spec, seed: int) -> list[tuple[Probe, bool, list[Any]]]:
    return [
        (probe, probe in spec.by_hand, _results(spec, spec.reference(*arguments(probe))))
        for probe in spec.probes(seed)
    ]


class Evidence:
    """All the calls of one answer, and what is known of its code."""

    def __init__(self, spec: Spec, seed: int, observation: Mapping[str, Any]) -> None:
        expected = _expected(spec, seed)
        self.spec = spec
        self.observation = observation
        self.code: Mapping[str, Any] = observation.get("code", {})
        records = zip(expected, observation["calls"], strict=False)
        self.calls = [Call(*right, record) for right, record in records]
        self.complete = len(self.calls) == len(expected)
        self.wrong = [call for call in self.calls if not call.right]

    @property
    def literals(self) -> list[float]:
        """The numbers typed into the code."""
        return list(self.code.get("literals", ()))

    def uses(self, *words: str) -> bool:
        """Whether the code names any of these functions or attributes."""
        return any(word in self.code.get("words", ()) for word in words)

    @cached_property
    def always_right(self) -> list[str]:
        """The results that are right in every call."""
        names = enumerate(self.spec.results)
        return [name for i, name in names if all(call.agreeing[i] for call in self.calls)]

    @property
    def repeatable(self) -> bool:
        """Whether the same arguments gave the same result twice."""
        return len(self.calls) < 2 or repr(self.calls[0].record) == repr(self.calls[1].record)

    @cached_property
    def ignored(self) -> set[str]:
        """The arguments that should change the result, and do not."""
        typical = self.calls[0]
        return {
            name
            for name, twin in zip(typical.probe, self.calls[2:], strict=False)
            if "value" in twin.record
            and twin.record == typical.record
            and repr(twin.wanted) != repr(typical.wanted)
        }

    def crashed(self, kind: str, *texts: str) -> bool:
        """Whether every call ended in this exception, with one of these texts."""
        return all(
            call.crash is not None
            and call.crash.kind == kind
            and any(text in call.crash.text for text in texts)
            for call in self.calls
        )

    @cached_property
    def telling_first(self) -> list[Call]:
        """The calls in the order that rules out a wrong guess soonest."""
        return sorted(self.calls, key=lambda c: (c.right, c.m == 1, c.by_hand, c.steps, c.m))

    @cached_property
    def away_from_edges(self) -> list[Call]:
        """The calls in which no result is likely to sit exactly where rounding tips over."""
        return [call for call in self.telling_first if not call.by_hand and call.steps <= 5]

    def acts_like(self, guess: Callable[..., Any], calls: Iterable[Call] | None = None) -> bool:
        """Whether a wrong function does what the answer did in every call."""
        explained = False
        for call in self.telling_first if calls is None else calls:
            try:
                guessed = _results(self.spec, guess(*call.given))
            except (ArithmeticError, IndexError, ValueError) as error:
                same = call.crash is not None and call.crash.kind == type(error).__name__
                if not same and call.m > 1:
                    return False
                continue
            if all(map(self._same, call.got, guessed, [call.floor] * len(guessed))):
                explained = explained or not call.right
            elif not _undefined(guessed, call):
                return False
        return explained

    @cached_property
    def _leaves_blanks(self) -> bool:
        return self.uses("empty", "empty_like")

    def _same(self, got: Part | None, guessed: Any, floor: float) -> bool:
        want = np.asarray(guessed, float)
        if self._leaves_blanks and got is not None and got.ndim and got.shape == want.shape:
            got = np.where(want == 0, 0, got)  # What `np.empty` leaves unfilled is arbitrary.
        return close(got, want, floor, _LIKENESS)


def _undefined(guessed: list[Any], call: Call) -> bool:
    """Whether a call says nothing: both sides overflowed, or a loop over one example was empty."""
    if call.m == 1 and (call.crash or any(g is None or np.isnan(g).any() for g in call.got)):
        return True
    if call.right or call.steps <= 5:
        return False
    largest = max(float(np.max(np.abs(value), initial=0)) for value in guessed)
    return not math.isfinite(largest) or any(np.isnan(v).any() for v in guessed) or largest > 1e100
