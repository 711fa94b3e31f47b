"""The usual exceptions, in a beginner's words."""

import re

from course_utils.engine.verdict import Crash

# The first row whose pattern is found in "Kind: text" speaks. {0} is the pattern's group.
_WORDINGS = (
    (
        r"NameError: name 'np' is not",
        "NumPy is not loaded yet. Run the first cell of the lesson, and then this one again.",
    ),
    (
        r"NameError: name '(m|n)' is not",
        "`{0}` is not one of the arguments. Count the examples first: `{0} = len(x)`.",
    ),
    (r"NameError: name '(wx|xw)' is not", "Python reads `{0}` as one name. To multiply, use `*`."),
    (
        r"NameError: name '(mean|std|sqrt|array|zeros|dot|square)' is not",
        "That function belongs to NumPy, so its name is `np.{0}`.",
    ),
    (
        r"NameError: name '(predict|compute_\w+|gradient_step|has_converged)' is not",
        "`{0}` does not exist yet. If the lesson imports it or you wrote it, run that cell first.",
    ),
    (
        r"NameError: name '(\w+)' is not",
        "Python knows nothing called `{0}`. Check the spelling. If it is a variable of your own, "
        "create it inside the function before you use it; a list starts as `[]`.",
    ),
    (
        r"UnboundLocalError: .*'(\w+)'",
        "`{0}` is used before it has a value. Give it one earlier in the function; "
        "a running total starts at 0, before the loop.",
    ),
    (
        r"IndexError: (only integers|arrays used as)|TypeError: list indices",
        "A position in square brackets must be a whole number. `for v in x` gives the values "
        "themselves; `for i in range(len(x))` gives their positions.",
    ),
    (
        r"IndexError: list assignment",
        "That position does not exist in the list yet. A list grows with `append`.",
    ),
    (
        r"IndexError: (invalid index to scalar|too many indices)|object is not subscriptable",
        "Square brackets are used on a single number, or with more positions than the array has. "
        "x and y are flat arrays; w and b are single numbers.",
    ),
    (
        r"IndexError",
        "That position does not exist. With m values, the positions run from 0 to m − 1.",
    ),
    (
        r"ValueError: .*(broadcast|not aligned|mismatch in its core|reshape)",
        "Two arrays have shapes that do not match, so NumPy cannot pair up their values. "
        "Print the `.shape` of each: one value for each example is shape (m,).",
    ),
    (
        r"array element with a sequence|can be converted to Python scalars",
        "A whole array stands where a single number belongs. Has it still to be added up?",
    ),
    (
        r"ValueError: The truth value of an array",
        "An `if` or `while` is testing a whole array, and it needs a single True or False.",
    ),
    (
        r"values to unpack|cannot unpack",
        "The number of names on the left of `=` differs from the number of values on the right.",
    ),
    (
        r"AttributeError: 'NoneType' object has no attribute 'append'",
        "`append` changes the list and gives back `None`. Call it on a line of its own, "
        "with no `=` in front.",
    ),
    (
        r"TypeError: .*NoneType|AttributeError: 'NoneType'",
        "A value here is `None`. That comes from a function without a `return`, "
        "or from storing what `append` or `print` gives back.",
    ),
    (
        r"TypeError: .*object is not callable",
        "Round brackets follow something that is not a function. Python needs a `*` to multiply, "
        "as in `2 * (a + b)`, and square brackets for a position.",
    ),
    (
        r"TypeError: .*cannot be interpreted as an integer|integer scalar arrays",
        "`range` needs one whole number, such as `len(x)`.",
    ),
    (
        r"TypeError: .*(positional argument|keyword argument)",
        "A function is called with more or fewer arguments than its `def` line has. "
        "Keep the arguments that the exercise gives, in the same order.",
    ),
    (r"ZeroDivisionError", "Something is divided by zero. The checks include very small inputs."),
    (r"OverflowError", "A number has grown too large for Python to hold."),
    (r"RecursionError", "The function calls itself again and again, and never finishes."),
)


def in_plain_words(crash: Crash) -> str | None:
    """What the exception means, if it is one of the usual ones."""
    for pattern, wording in _WORDINGS:
        if found := re.search(pattern, f"{crash.kind}: {crash.text}"):
            return wording.format(*found.groups())
    return None
