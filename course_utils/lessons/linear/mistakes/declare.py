"""The vocabulary in which mistakes are declared."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from course_utils.engine.evidence import Call, Evidence
from course_utils.lessons.linear.recipe import RIGHT, Recipe

Test = Callable[[Evidence], bool]

P = frozenset({"predict"})
C = frozenset({"compute_cost"})
G = frozenset({"compute_gradient"})
S = frozenset({"gradient_step"})
D = frozenset({"gradient_descent"})
T = frozenset({"train"})
LOOPS = D | T
STEPS = S | LOOPS
GRADIENTS = G | STEPS
COSTS = C | LOOPS
SUMS = C | GRADIENTS
LINES = P | SUMS

# A bug can touch one sum, or several that share a helper function.
IN_COST = (("cost",),)
IN_GRADIENT = (("dj_dw", "dj_db"), ("dj_dw",), ("dj_db",))
ANYWHERE = (*IN_COST, ("cost", "dj_dw", "dj_db"), *IN_GRADIENT)


class Rank(IntEnum):
    """Mistakes are tried rank by rank, and all that fit in the first such rank are named."""

    SEEN = 1  # Observed directly, whatever the numbers are.
    EXACT = 2  # One fixed wrong formula gives the same numbers.
    LOOSE = 3  # A family of formulas, which would also swallow some exact ones.


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """A mistake: what to say about it, and how to recognise it."""

    id: str
    title: str
    message: str  # What happened, why, and what to try. It never gives the code away.
    section: str
    exercises: frozenset[str] | None  # None: every code exercise.
    fits: Test
    rank: Rank = Rank.EXACT


def either(*tests: Test) -> Test:
    return lambda evidence: any(test(evidence) for test in tests)


def acts_like(*guesses: Callable[..., Any]) -> Test:
    """Fits an answer that behaves as one of these wrong functions does."""
    return lambda evidence: any(evidence.acts_like(guess) for guess in guesses)


def follows(evidence: Evidence, recipes: Iterable[Recipe], calls: list[Call] | None = None) -> bool:
    """Whether the answer behaves as one of these wrong recipes does."""
    name, right = evidence.spec.name, evidence.always_right
    # Skipping recipes that are wrong in another place than the answer is saves most of the work.
    only_cost = name in P | C or (name in LOOPS and right[:2] == ["w", "b"])
    for recipe in recipes:
        slopes_right = recipe.dj_dw is RIGHT.dj_dw and recipe.dj_db is RIGHT.dj_db
        cost_right = recipe.cost is RIGHT.cost
        if only_cost and not slopes_right:
            continue
        if not cost_right and (name in G | S or (slopes_right and not only_cost)):
            continue
        if evidence.acts_like(getattr(recipe, name), calls):
            return True
    return False


def like(*groups: Iterable[Recipe]) -> Test:
    """Fits an answer that follows any of these wrong recipes."""
    recipes = [recipe for group in groups for recipe in group]
    return lambda evidence: follows(evidence, recipes)


def sums(places: Iterable[tuple[str, ...]], **parts: Any) -> list[Recipe]:
    """Recipes with these parts of a sum replaced, one for each place."""
    return [RIGHT.with_sums(place, **parts) for place in places]


def totals(places: Iterable[tuple[str, ...]], *ways: Callable[..., Any]) -> list[Recipe]:
    """Recipes that add up in each of these ways: (terms, m, the right divisor) -> total."""
    return [recipe for way in ways for recipe in sums(places, total=way)]


def predictions(*ways: Callable[..., Any]) -> list[Recipe]:
    """Recipes that predict in each of these ways: (x, w, b) -> predictions."""
    return [recipe for way in ways for recipe in sums(ANYWHERE, predict=way)]


def moves(move: Callable[..., Any]) -> list[Recipe]:
    """Recipes that update w, b or both so: (value, alpha, own slope, other slope) -> new value."""
    places = (("move_w", "move_b"), ("move_w",), ("move_b",))
    return [made for place in places for made in recipe(**dict.fromkeys(place, move))]


def recipe(**parts: Any) -> list[Recipe]:
    """The one recipe with these parts replaced."""
    return [replace(RIGHT, **parts)]
