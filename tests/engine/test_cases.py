"""The model-labelled sample answers, where they are available."""

import json
import re

import pytest

from course_utils.lessons.linear.mistakes import MISTAKES

LETTERS = dict(
    zip(
        "PCGSD",
        ["predict", "compute_cost", "compute_gradient", "gradient_step", "gradient_descent"],
        strict=True,
    )
)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_every_verdict_and_every_name_is_right(answers_folder, check_source, seed):
    cases = list(map(json.loads, (answers_folder / "cases.jsonl").read_text("utf-8").splitlines()))
    assert cases
    misjudged = {}
    for case in cases:
        result = check_source(case["exercise"], case["source"], seed)
        status = "passed" if case["verdict"] == "right" else "failed"
        names = {name for name in case["mistakes"] if name != "other"} or {None}
        if result.status != status or result.mistake not in names:
            misjudged[case["id"]] = (result.status, result.mistake)
    assert not misjudged


def test_every_listed_mistake_is_declared_wherever_it_can_occur(answers_folder):
    table = (answers_folder / "mistakes.md").read_text("utf-8")
    rows = re.findall(r"^\| `([\w-]+)` \| ([PCGSD ]+) \|", table, re.MULTILINE)
    declared = {mistake.id: mistake.exercises or set(LETTERS.values()) for mistake in MISTAKES}
    assert len(rows) >= 45
    for name, letters in rows:
        assert {LETTERS[letter] for letter in letters.split()} <= declared[name], name
