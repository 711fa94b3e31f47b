import itertools

import pytest

from course_utils import ask, check, summary
from course_utils.engine.questions import ChooseOne, ChooseSeveral, Number, Question, Sort
from course_utils.engine.typed_number import read_number
from course_utils.lessons import EXERCISES


def every(kind):
    found = [exercise for exercise in EXERCISES.values() if isinstance(exercise, kind)]
    return pytest.mark.parametrize("question", found, ids=lambda question: question.id)


@pytest.mark.parametrize(
    "text", ["0.5", "0,5", ".5", ",5", "1/2", " 1 / 2 ", "5e-1", "+0,500", "−1/−2"]
)
def test_ways_to_type_a_half(text):
    assert read_number(text) == 0.5


def test_spaces_may_group_thousands():
    assert read_number("1 000\u202f000") == read_number("1,000,000") == 1e6


@pytest.mark.parametrize(
    "text", ["half", "1/0", "nan", "inf", "1 1/2", "1/2/3", "1e999", "2 kg", "1,500"]
)
def test_what_cannot_be_read_is_not_an_attempt(folder, text):
    assert check("cost_by_hand", text).status == "not_attempted"
    assert not list(folder.iterdir())


@every(Question)
def test_a_question_is_answered_through_its_widget_and_remembered(folder, question):
    box = ask(question.id)
    assert box.result.status == "not_attempted"
    assert question.why not in box.still_html()
    assert box.answer(question.model_answer).status == "passed"
    again = ask(question.id)
    assert again.result.status == "passed"
    assert again._controls.get() == question.model_answer
    assert "Your saved answer" in again.still_html()


@every(Question)
def test_pressing_check_on_an_untouched_question_earns_nothing(folder, question):
    box = ask(question.id)
    box._check_button.click()
    assert box.result.status != "passed"


@every(Question)
def test_nonsense_never_passes_or_raises(question):
    for answer in [None, True, "?", [[]], [{}], {"w": "1"}, {"w": 1e999, "b": 0, "alpha": 1e999}]:
        assert question.judge(answer).status == "not_attempted"


@every(ChooseOne)
def test_each_wrong_choice_has_its_own_explanation(question):
    wrong = [choice for choice in question.choices if not choice.right]
    assert len(wrong) == len(question.choices) - 1
    for choice in wrong:
        verdict = question.judge(choice.key)
        assert verdict.status == "failed"
        assert choice.why
        assert choice.why in verdict.message


@every(ChooseSeveral)
def test_only_the_exact_set_passes(question):
    keys = [choice.key for choice in question.choices]
    sets = [list(s) for n in range(len(keys) + 1) for s in itertools.combinations(keys, n)]
    assert [s for s in sets if question.judge(s).status == "passed"] == [question.model_answer]
    assert all(choice.why for choice in question.choices)


@every(Sort)
def test_each_misplaced_item_is_explained(question):
    for item, kind in itertools.product(question.items, question.kinds):
        verdict = question.judge(question.model_answer | {item.key: kind})
        assert (verdict.status == "passed") == (kind == item.kind)
        assert (item.why in verdict.message) == (kind != item.kind)


@every(Number)
def test_each_slip_is_recognised(question):
    for slip in question.slips:
        assert slip.message in question.judge(f"{slip.value:.3g}").message
    assert question.judge(str(-question.value)).mistake


@pytest.mark.parametrize(
    ("question", "answer", "mistake"),
    [
        ("cost_by_hand", "3", "missing-half"),
        ("predict_with_theta", "-2,5", "swapped-parameters"),
        ("slope_by_nudging", 6, "wrong-sign"),
        ("fit_a_line", {"w": 100, "b": 200}, "swapped-parameters"),
        ("fit_a_line", {"w": -200, "b": 100}, "wrong-sign"),
        ("overshoot_and_converge", {"alpha": 0.17}, "alpha-too-small"),
        ("overshoot_and_converge", {"alpha": 0.37}, "alpha-diverges"),
        ("within_the_budget", {"alpha": 0.63}, "alpha-near-limit"),
    ],
)
def test_typical_slips_are_named(folder, question, answer, mistake):
    assert check(question, answer).mistake == mistake


def test_help_comes_in_steps_and_ends_with_the_solution(folder):
    box, question = ask("cost_by_hand"), EXERCISES["cost_by_hand"]
    for shown in (question.hints[0], question.hints[1], question.why):
        assert shown not in box._help.value
        box._help_button.click()
        assert shown in box._help.value


def test_an_open_summary_follows_the_answers(folder):
    shown = summary("03_cost")
    assert shown.score == 0
    ask("cost_by_hand").answer("3/2")
    assert shown.score == 1
    assert shown.mark()["answers"] == {"cost_by_hand": "3/2"}


def test_a_saved_answer_beyond_the_sliders_still_opens(folder):
    check("fit_a_line", {"w": 1e9, "b": 0})
    assert ask("fit_a_line").result.status == "failed"


def test_trying_a_wrong_choice_after_the_right_one_keeps_the_point(folder):
    box = ask("drop_the_half")
    box.answer("same_line")
    assert box.answer("steeper").status == "failed"
    assert "still counts" in box._feedback.value
    assert summary("03_cost").mark()["answers"] == {"drop_the_half": "same_line"}


def test_a_power_may_be_typed():
    assert read_number("10^6") == read_number("10 ** 6") == 1e6
