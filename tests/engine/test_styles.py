"""Each mistake, planted in several right styles of each exercise where it can occur.

An answer is put together from source fragments, so none of this shares code with the checker.
"""

import random
import textwrap

import pytest

P, C, G, S, D = "predict", "compute_cost", "compute_gradient", "gradient_step", "gradient_descent"

SUM_STYLES = {
    "numpy": """
        m = {m}
        {before}
        total = np.sum({term})
        {give} {result}""",
    "loop": """
        m = {m}
        {before}
        total = {zero}
        for i in {positions}:
            total {add} {term}
            {inside}
        {give} {result}""",
    "while": """
        m, total, left = {m}, {zero}, list({positions})
        {before}
        while left:
            i = {take}
            total {add} {term}
            {inside}
        {give} {result}""",
    "list": """
        m = {m}
        {before}
        total = sum([{term} for i in {positions}])
        {give} {result}""",
}
PREDICT_STYLES = {
    "numpy": "{before}\nreturn {kept}({f})",
    "loop": "{before}\nout = []\nfor i in {positions}:\n    out {add} [{f}]\n    {inside_p}\n"
    "return {kept}(out)",
    "while": "{before}\nout, left = [], list({positions})\nwhile left:\n    i = {take}\n"
    "    out {add} [{f}]\n    {inside_p}\nreturn {kept}(out)",
    "list": "{before}\nreturn {kept}([{f} for i in {positions}])",
}
RIGHT = {
    "f": "w * X + b",
    "e": "(F) - Y",
    "cost": "(E) ** 2",
    "dj_dw": "(E) * X",
    "dj_db": "(E)",
    "result": "total / DIVISOR",
    "m": "len(x)",
    "positions": "range(len(x))",
    "zero": "0",
    "give": "return",
    "take": "left.pop(0)",
    "add": "+=",
    "before": "",
    "inside": "",
    "inside_p": "",
    "kept": "list",
    "step": "dw, db = slope_w(x, y, w, b), slope_b(x, y, w, b)\nw, b = {new_w}, {new_b}",
    "new_w": "w - alpha * dw",
    "new_b": "b - alpha * db",
    "start": "",
    "history": "[]",
    "count": "num_iters",
    "record": "{step}\ncosts.append(score(x, y, w, b))",
    "order": "{0}, {1}",
}
LOOPING, COUNTING = ("loop", "while"), ("loop", "while", "list")
EVERY = tuple(SUM_STYLES)
SUMS, COSTS, SLOPES, STEPS = (C, G, S, D), (C, D), (G, S, D), (S, D)
LINES = (P, *SUMS)
ANY, COST = ("cost dj_dw dj_db", "dj_dw dj_db", "cost", "dj_dw", "dj_db"), ("cost",)
GRADIENT, WHOLE = ("dj_dw dj_db", "dj_dw", "dj_db"), ("cost dj_dw dj_db",)

# id, exercises, the sums that it can touch, the styles that it can occur in, replaced fragments
PLANTED = [
    ("missing-bias", LINES, ANY, EVERY, {"f": "w * X"}),
    ("swapped-parameters", LINES, ANY, EVERY, {"f": "b * X + w"}),
    ("bias-inside-product", LINES, ANY, EVERY, {"f": "w * (X + b)"}),
    ("bias-subtracted", LINES, ANY, EVERY, {"f": "w * X - b"}),
    ("missing-half", COSTS, COST, EVERY, {"result": "total / m"}),
    ("not-averaged", SUMS, ANY, EVERY, {"result": "total / (DIVISOR / m)"}),
    ("multiplied-by-m", SUMS, ANY, EVERY, {"result": "total / (DIVISOR / m) * m"}),
    ("averaged-twice", SUMS, ANY, EVERY, {"result": "total / m / DIVISOR"}),
    ("not-squared", COSTS, COST, EVERY, {"cost": "(E)"}),
    ("absolute-error", COSTS, COST, EVERY, {"cost": "abs(E)"}),
    ("square-of-sum", COSTS, COST, EVERY, {"cost": "(E)", "result": "total**2 / DIVISOR"}),
    ("caret-power", COSTS, COST, EVERY, {"cost": "((E) ^ 2)"}),
    ("not-summed", SUMS, ANY, ("numpy",), {"result": "(TERM) / DIVISOR"}),
    ("flipped-error", SLOPES, GRADIENT, EVERY, {"e": "Y - (F)"}),
    ("missing-x-factor", SLOPES, ("dj_dw",), EVERY, {"dj_dw": "(E)"}),
    ("x-factor-on-bias", SLOPES, ("dj_db",), EVERY, {"dj_db": "(E) * X"}),
    ("extra-factor-two", SLOPES, GRADIENT, EVERY, {"result": "2 * total / m"}),
    ("extra-half", SLOPES, GRADIENT, EVERY, {"result": "total / (2 * m)"}),
    ("squared-error-gradient", SLOPES, GRADIENT, EVERY, {"e": "((F) - Y) ** 2"}),
    ("swapped-return", SLOPES, WHOLE, EVERY, {"order": "{1}, {0}"}),
    ("return-in-loop", LINES, ANY, LOOPING, {"inside": "return total / DIVISOR", "inside_p": "return out"}),
    ("return-in-loop", (D,), WHOLE, EVERY, {"record": RIGHT["record"] + "\nreturn w, b, costs"}),
    ("accumulator-overwritten", LINES, ANY, LOOPING, {"add": "="}),
    ("accumulator-not-reset", SUMS, ANY, ("loop",), {"zero": "memory[NAME]", "inside": "memory[NAME] = total"}),
    ("off-by-one", LINES, ANY, COUNTING, {"positions": "range(1, len(x))"}),
    ("off-by-one", LINES, ANY, COUNTING, {"positions": "range(len(x) - 1)"}),
    ("off-by-one", LINES, ANY, COUNTING, {"positions": "range(len(x) + 1)"}),
    ("divide-in-loop", SUMS, ANY, LOOPING, {"inside": "total /= DIVISOR", "result": "total"}),
    ("sequential-update", STEPS, WHOLE, EVERY, {"step": "w -= alpha * slope_w(x, y, w, b)\nb -= alpha * slope_b(x, y, w, b)"}),
    ("sequential-update", STEPS, WHOLE, EVERY, {"step": "b -= alpha * slope_b(x, y, w, b)\nw -= alpha * slope_w(x, y, w, b)"}),
    ("gradient-ascent", STEPS, WHOLE, EVERY, {"new_w": "w + alpha * dw", "new_b": "b + alpha * db"}),
    ("gradient-ascent", STEPS, WHOLE, EVERY, {"new_b": "b + alpha * db"}),
    ("missing-learning-rate", STEPS, WHOLE, EVERY, {"new_w": "w - dw"}),
    ("missing-learning-rate", STEPS, WHOLE, EVERY, {"new_b": "b - db"}),
    ("swapped-gradients", STEPS, WHOLE, EVERY, {"new_w": "w - alpha * db", "new_b": "b - alpha * dw"}),
    ("parameter-not-updated", STEPS, WHOLE, EVERY, {"new_w": "w"}),
    ("parameter-not-updated", STEPS, WHOLE, EVERY, {"new_b": "b"}),
    ("per-example-update", STEPS, WHOLE, ("loop",), {"step": "for p, q in zip(x, y):\n    w, b = w - alpha * (w * p + b - q) * p, b - alpha * (w * p + b - q)"}),
    ("stale-gradient", (D,), WHOLE, EVERY, {"start": "dw, db = slope_w(x, y, w, b), slope_b(x, y, w, b)", "step": "w, b = {new_w}, {new_b}"}),
    ("cost-before-update", (D,), WHOLE, EVERY, {"record": "costs.append(score(x, y, w, b))\n{step}"}),
    ("wrong-iteration-count", (D,), WHOLE, EVERY, {"count": "num_iters + 1"}),
    ("wrong-iteration-count", (D,), WHOLE, EVERY, {"count": "1, num_iters"}),
    ("early-stop", (D,), WHOLE, EVERY, {"record": RIGHT["record"] + "\nif abs(dw) + abs(db) < 1e-12:\n    break"}),
    ("early-stop", (D,), WHOLE, EVERY, {"record": RIGHT["record"] + "\nif costs[-1] < 1e-6:\n    break"}),
    ("start-ignored", STEPS, WHOLE, EVERY, {"start": "w = b = 0"}),
    ("start-ignored", STEPS, WHOLE, EVERY, {"start": "b = 1.5"}),
    ("start-ignored", STEPS, WHOLE, EVERY, {"start": "w, b = np.random.default_rng().random(2)"}),
    ("wrong-history", (D,), WHOLE, EVERY, {"history": "[score(x, y, w, b)]"}),
    ("wrong-history", (D,), WHOLE, EVERY, {"record": "{step}\nif k % 10 == 0:\n    costs.append(score(x, y, w, b))"}),
    ("no-return", LINES, ANY, EVERY, {"give": "result =", "kept": "print"}),
    ("global-variable", LINES, ANY, EVERY, {"f": "w_init * X + b"}),
    ("global-variable", SUMS, ANY, EVERY, {"m": "len(x_train)"}),
    ("hard-coded", SUMS, ANY, EVERY, {"m": "3"}),
    ("hard-coded", LINES, ANY, COUNTING, {"positions": "range(3)"}),
    ("hard-coded", (P, C, G), WHOLE, EVERY, {"f": "200 * X + 100"}),
    ("hard-coded", STEPS, WHOLE, EVERY, {"start": "alpha = 0.01"}),
    ("hard-coded", (D,), WHOLE, EVERY, {"count": "100"}),
    ("mutates-input", LINES, ANY, EVERY, {"before": "x *= 2; x = x / 2"}),
    ("rounded", LINES, ANY, EVERY, {"result": "round(total / DIVISOR, 3)", "kept": "(lambda f: np.round(f, 3))"}),
    ("rounded", LINES, ANY, EVERY, {"f": "np.asarray(w * X + b).astype(int)"}),
    ("integer-division", SUMS, ANY, EVERY, {"result": "total // DIVISOR"}),
    ("column-broadcast", LINES, ANY, ("numpy",), {"f": "w * X.reshape(-1, 1) + b"}),
    ("infinite-loop", LINES, ANY, ("while",), {"take": "left[0]"}),
]  # fmt: skip


def _function(header, body):
    return f"def {header}:\n{textwrap.indent(textwrap.dedent(body).strip(), '    ')}\n"


def _fill(text, parts, name, style):
    index = "" if style == "numpy" else "[i]"
    words = {"TERM": parts[name], "(E)": f"({parts['e']})", "(F)": f"({parts['f']})"}
    words |= {
        "DIVISOR": "(2 * m)" if name == "cost" else "m",
        "NAME": str(len(name) + ("w" in name)),
    }
    for word, meaning in (words | {"X": f"x{index}", "Y": f"y{index}"}).items():
        text = text.replace(word, meaning)
    return text


def answer(exercise, style, bug=None, touched=""):
    wrong = RIGHT | (bug or {})
    source = "x_train, w_init, memory = np.array([1.0, 2.0, 3.0]), 2.0, [0] * 7\n"
    if exercise == P:
        body = _fill(PREDICT_STYLES[style].format(**wrong), wrong, "cost", style)
        return source + _function("predict(x, w, b)", body)
    for helper, name in (("score", "cost"), ("slope_w", "dj_dw"), ("slope_b", "dj_db")):
        parts = wrong if name in touched else RIGHT
        body = _fill(SUM_STYLES[style].format(term="TERM", **parts), parts, name, style)
        source += _function(f"{helper}(x, y, w, b)", body)
    step, order = wrong["step"].format(**wrong), wrong["order"].format
    loop = textwrap.indent(wrong["record"].format(step=step), "    ")
    header, body = {
        C: ("(xs, ys, slope, bias)", "return score(xs, ys, slope, bias)"),
        G: ("(x, y, w, b)", "return " + order("slope_w(x, y, w, b)", "slope_b(x, y, w, b)")),
        S: ("(x, y, w, b, alpha)", f"{wrong['start']}\n{step}\nreturn [{order('w', 'b')}]"),
        D: (
            "(x, y, w, b, alpha, num_iters)",
            f"{wrong['start']}\ncosts = {wrong['history']}\nfor k in range({wrong['count']}):\n"
            f"{loop}\nreturn {order('w', 'b')}, costs",
        ),
    }[exercise]
    return source + _function(exercise + header, body)


@pytest.mark.parametrize("style", EVERY)
@pytest.mark.parametrize("exercise", LINES)
def test_every_style_passes_on_every_seed(examine_source, exercise, style):
    for seed in range(8):
        assert examine_source(exercise, answer(exercise, style), seed).status == "passed"


def _pairings():
    for number, (name, exercises, places, styles, bug) in enumerate(PLANTED):
        for exercise in exercises:
            needed = {P: "cost", C: "cost", G: "dj_", S: "dj_", D: ""}[exercise]
            touchable = [place for place in places if needed in place]
            yield pytest.param(
                name, exercise, touchable, styles, bug, id=f"{name}-{number}-{exercise}"
            )


@pytest.mark.parametrize(("name", "exercise", "places", "styles", "bug"), list(_pairings()))
def test_a_planted_mistake_is_named(
    examine_source, short_search, name, exercise, places, styles, bug
):
    rng = random.Random(f"{name} {exercise}")
    everywhere = [(style, place) for style in styles for place in places]
    alike = {"gradient-ascent"} if name == "flipped-error" and exercise in STEPS else set()
    for style, place in rng.sample(
        everywhere, min(len(everywhere), 1 if "infinite" in name else 2)
    ):
        source = answer(exercise, style, bug, place)
        result = examine_source(exercise, source, rng.randrange(2**32))
        assert result.status == "failed", source
        assert result.mistake in {name} | alike, source
