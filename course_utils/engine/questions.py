"""The kinds of question. Each can judge an answer; none can show itself."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from course_utils.engine.exercise import Exercise
from course_utils.engine.typed_number import read_number
from course_utils.engine.verdict import Cause, Verdict


@dataclass(frozen=True)
class Slip:
    """A typical wrong answer to a number or slider question."""

    id: str
    title: str
    message: str
    value: Any  # A number; for sliders, a test of their values.


@dataclass(frozen=True, kw_only=True, eq=False)
class Question(Exercise):
    """An exercise answered in a widget. Its answers are plain JSON values."""

    prompt: str

    @property
    def model_answer(self) -> Any:
        raise NotImplementedError

    def describe(self, answer: Any) -> str:
        """An answer in words."""
        raise NotImplementedError

    def _judge(self, answer: Any) -> Verdict:
        raise NotImplementedError

    def judge(self, answer: Any) -> Verdict:
        """The verdict. An answer that is missing or unreadable is not attempted."""
        if answer is None or (isinstance(answer, str | list | dict) and not answer):
            return Verdict("not_attempted", "Give an answer first.")
        try:
            return self._judge(answer)
        except ValueError as unreadable:
            return Verdict("not_attempted", str(unreadable))

    def _passed(self, *notes: str) -> Verdict:
        return Verdict("passed", self.why, notes=notes)

    def _slipped(self, slip: Slip, headline: str) -> Verdict:
        cause = Cause(slip.id, slip.title, slip.message, self.link())
        return Verdict("failed", headline, (cause,))


@dataclass(frozen=True)
class Choice:
    """One option. Saved answers hold its key, so the text is free to change."""

    key: str
    text: str
    why: str = ""  # Why it is wrong to choose it or, for a right one of several, to leave it out.
    right: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class _Choosing(Question):
    choices: tuple[Choice, ...]

    def _chosen(self, key: Any) -> Choice:
        for choice in self.choices:
            if choice.key == key:
                return choice
        raise ValueError(f"Choose from: {', '.join(choice.key for choice in self.choices)}.")

    def _cause(self, choice: Choice, verb: str) -> Cause:
        return Cause(f"{self.id}:{choice.key}", f"{verb} “{choice.text}”", choice.why, self.link())


@dataclass(frozen=True, kw_only=True, eq=False)
class ChooseOne(_Choosing):
    """The answer is the key of one choice."""

    @property
    def model_answer(self) -> str:
        return next(choice.key for choice in self.choices if choice.right)

    def describe(self, answer: Any) -> str:
        return self._chosen(answer).text

    def _observed(self) -> tuple[str, ...]:
        return ()

    def _judge(self, answer: Any) -> Verdict:
        choice = self._chosen(answer)
        if choice.right:
            return self._passed(*self._observed())
        return Verdict("failed", "", (self._cause(choice, "You chose"),), self._observed())


@dataclass(frozen=True, kw_only=True, eq=False)
class PredictThenRun(ChooseOne):
    """Choose what will happen. Only then does the experiment run and report what did."""

    experiment: Callable[[], str]

    def _observed(self) -> tuple[str, ...]:
        return (f"What happened: {self.experiment()}",)


@dataclass(frozen=True, kw_only=True, eq=False)
class ChooseSeveral(_Choosing):
    """The answer is a list of keys."""

    @property
    def model_answer(self) -> list[str]:
        return [choice.key for choice in self.choices if choice.right]

    def describe(self, answer: Any) -> str:
        return " ".join(f"“{self._chosen(key).text}”" for key in answer)

    def _judge(self, answer: Any) -> Verdict:
        keys = answer if isinstance(answer, list | tuple) else [answer]
        chosen = [self._chosen(key) for key in keys]
        wrong = [self._cause(choice, "You chose") for choice in chosen if not choice.right]
        missed = [
            self._cause(c, "You left out") for c in self.choices if c.right and c not in chosen
        ]
        if not wrong and not missed:
            return self._passed()
        # Left-out choices wait their turn, so that one press does not give the whole answer away.
        return Verdict("failed", "", tuple(wrong or missed[:1]))


@dataclass(frozen=True)
class Item:
    """One thing to sort."""

    key: str
    text: str
    kind: str
    why: str  # What to notice about it. It points at the kind without naming it.


@dataclass(frozen=True, kw_only=True, eq=False)
class Sort(Question):
    """The answer gives a kind for each item's key."""

    kinds: Mapping[str, str]  # Each kind, and what it would mean to choose it.
    items: tuple[Item, ...]

    @property
    def model_answer(self) -> dict[str, str]:
        return {item.key: item.kind for item in self.items}

    def describe(self, answer: Any) -> str:
        return "; ".join(f"{item.text} → {answer.get(item.key)}" for item in self.items)

    def _judge(self, answer: Any) -> Verdict:
        given = answer if isinstance(answer, dict) else {}
        if blank := sum(given.get(item.key) not in list(self.kinds) for item in self.items):
            raise ValueError(f"Make a choice in every row: {blank} still to go.")
        causes = tuple(
            Cause(
                f"{self.id}:{item.key}",
                f"“{item.text}”",
                f"You chose “{given[item.key]}”, which would mean {self.kinds[given[item.key]]}. "
                + item.why,
                self.link(),
            )
            for item in self.items
            if given[item.key] != item.kind
        )
        right = f"Right so far: {len(self.items) - len(causes)} of {len(self.items)}."
        return Verdict("failed", right, causes) if causes else self._passed()


@dataclass(frozen=True, kw_only=True, eq=False)
class Number(Question):
    """The answer is the text that was typed."""

    label: str
    value: float
    within: float = 1e-6
    slips: tuple[Slip, ...] = ()

    @property
    def model_answer(self) -> str:
        return f"{self.value:.10g}"

    def describe(self, answer: Any) -> str:
        return f"{self.label} {answer}"

    def _judge(self, answer: Any) -> Verdict:
        number = read_number(str(answer))
        if abs(number - self.value) <= self.within:
            return self._passed()
        sign = Slip(
            "wrong-sign",
            "The sign is wrong",
            "The size is right. Look at the order of each subtraction.",
            -self.value,
        )
        for slip in (*self.slips, sign):
            # A slip that does not come out even is typed to two or three digits.
            if math.isclose(number, slip.value, rel_tol=0.005, abs_tol=self.within):
                return self._slipped(slip, f"It is not {number:.10g}.")
        return Verdict(
            "failed", f"It is not {number:.10g}. Write out each step, or press Hint for the first."
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class Sliders(Question):
    """Move an explorer until a condition holds. The answer gives a number for each slider."""

    explorer: str  # A name in `explore`.
    options: Callable[[], Mapping[str, Any]] = field(default=dict)  # Its arguments.
    example: Mapping[str, float]  # One right answer.
    holds: Callable[..., bool]
    state: Callable[..., str]  # How things stand, for an answer that is not there yet.
    slips: tuple[Slip, ...] = ()

    @property
    def model_answer(self) -> dict[str, float]:
        return dict(self.example)

    def describe(self, answer: Any) -> str:
        return ", ".join(f"{name} = {value:g}" for name, value in self._values(answer).items())

    def _values(self, answer: Any) -> dict[str, float]:
        given = answer if isinstance(answer, dict) else {}
        values = {name: given.get(name) for name in self.example}
        if not all(isinstance(v, int | float) and abs(v) < 1e50 for v in values.values()):
            raise ValueError(f"The answer needs a number for {' and '.join(self.example)}.")
        return {name: float(given[name]) for name in self.example}

    def _judge(self, answer: Any) -> Verdict:
        values = self._values(answer)
        if self.holds(**values):
            return self._passed()
        for slip in self.slips:
            if slip.value(**values):
                return self._slipped(slip, self.state(**values))
        return Verdict("failed", self.state(**values))
