"""Feedback, hints, questions and scores as HTML. Nothing here needs a kernel or ipywidgets.

Styles are inline, since a notebook that is not trusted loses its style sheets. Colours are
translucent or inherited, so that they suit both themes.
"""

from functools import cache
from html import escape
from typing import Any

from course_utils.display.outputs import NO_MATHS
from course_utils.engine.exercise import Lesson
from course_utils.engine.questions import ChooseOne, ChooseSeveral, Question, Sort
from course_utils.engine.verdict import Cause, Crash, Example, Verdict
from course_utils.learner.progress import VERSION, Progress
from course_utils.learner.scores import STATUS_WORDS, score

HEADINGS = {"passed": "✓ Right", "failed": "✗ Not yet", "not_attempted": "○ Not attempted"}
_TINTS = {
    "passed": "0,158,115",
    "failed": "213,94,0",
    "not_attempted": "128,128,128",
    "help": "0,114,178",
}
_CELL = 'style="text-align:left;padding:3px 14px 3px 6px"'
_SAVED = '<p class="fd-saved" style="margin:0">'
_LINK = "color:inherit;text-decoration:underline"


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    # No HTML, links or images: some of these texts quote what a learner wrote.
    return MarkdownIt("zero").enable(["backticks", "emphasis"])


def inline(text: str) -> str:
    """Markdown's `code` and **bold** as HTML. All else stays text."""
    return str(_markdown().renderInline(text))


def paragraph(html: str) -> str:
    return f'<p style="margin:6px 0">{html}</p>' if html else ""


def code_block(source: str) -> str:
    return f'<pre style="margin:6px 0;padding:6px;white-space:pre-wrap">{escape(source)}</pre>'


def box(tint: str, heading: str, body: str) -> str:
    """A tinted panel."""
    colour = _TINTS[tint]
    return (
        f'<div class="{NO_MATHS}" style="border-left:4px solid rgb({colour});'
        f"background-color:rgba({colour},0.09);padding:6px 14px;margin:4px 0;max-width:730px;"
        f'line-height:1.5">{paragraph(f"<strong>{escape(heading)}</strong>")}{body}</div>'
    )


def notice_html(notice: str) -> str:
    return paragraph(f"<strong>⚠</strong> {inline(notice)}") if notice else ""


def _cause(cause: Cause, *, linked: bool) -> str:
    section = escape(str(cause.section))
    link = f' See <a href="{cause.section.link}" style="{_LINK}">{section}</a>.' if linked else ""
    title = escape(cause.title) + ("" if cause.title.endswith(".”") else ".")
    return paragraph(f"<strong>{title}</strong> {inline(cause.message)}{link}")


def _crash(crash: Crash | None) -> str:
    if crash is None:
        return ""
    place = f"{crash.function}, line {crash.line}:\n    {crash.source}\n" if crash.function else ""
    return code_block(f"{place}{crash.kind}: {crash.text}")


def _table(header: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    head = "".join(f'<th scope="col" {_CELL}>{cell}</th>' for cell in header)
    body = "".join(f"<tr>{''.join(f'<td {_CELL}>{c}</td>' for c in row)}</tr>" for row in rows)
    return (
        '<table style="margin:6px 0;font-size:inherit;table-layout:auto">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def _example(example: Example | None) -> str:
    if example is None:
        return ""
    rows: list[tuple[str, ...]] = [
        (escape(row.name), *map(escape, row.texts), "✓ same" if row.agrees else "✗ differs")
        for row in example.results
    ]
    table = _table(("Result", "Yours", "Right", "Match"), rows) if rows else ""
    return paragraph(f"With <code>{escape(example.call)}</code>") + table


def verdict_html(verdict: Verdict, *, in_widget: bool = False, extra: str = "") -> str:
    """The feedback panel. A question sits in its own section, so it needs no link to it."""
    between = "" if in_widget else paragraph("Or, which looks the same from outside:")
    body = (
        paragraph(inline(verdict.headline))
        + between.join(_cause(cause, linked=not in_widget) for cause in verdict.causes)
        + _crash(verdict.crash)
        + "".join(paragraph(inline(note)) for note in verdict.notes)
        + _example(verdict.example)
    )
    return box(verdict.status, HEADINGS[verdict.status], body + extra)


def _options(question: Question) -> list[str]:
    if isinstance(question, ChooseOne | ChooseSeveral):
        return [choice.text for choice in question.choices]
    if isinstance(question, Sort):
        return [item.text for item in question.items]
    return []


def question_text(question: Question) -> str:
    options = [f"  - {option}" for option in _options(question)]
    kinds = [f"Kinds: {', '.join(question.kinds)}"] if isinstance(question, Sort) else []
    return "\n".join([f"Question: {question.title}", question.prompt, *options, *kinds])


def question_html(question: Question, picture: str) -> str:
    """A question where no widget can be shown, with an empty place for the saved answer."""
    items = "".join(f"<li>{escape(option)}</li>" for option in _options(question))
    body = paragraph(inline(question.prompt)) + (f"<ul>{items}</ul>" if items else "") + picture
    if isinstance(question, Sort):
        body += paragraph(f"Choose from: {escape(', '.join(question.kinds))}.")
    return box("help", f"Question: {question.title}", f"{body}{_SAVED}</p>")


def with_saved_answer(html: str, question: Question, saved: Progress) -> str:
    """What `question_html` made, with the saved answer in its place if there is one."""
    answer = saved[question.id].answer
    status = question.judge(answer).status
    if status == "not_attempted" or _SAVED not in html:
        return html
    before, after = html.split(_SAVED, 1)
    said = f"<strong>Your saved answer</strong> ({STATUS_WORDS[status]}): "
    return before + _SAVED + said + escape(question.describe(answer)) + after[after.find("</p>") :]


def summary_html(lesson: Lesson, saved: Progress) -> str:
    passed, count = score(lesson, saved), len(lesson.exercises)
    rows: list[tuple[str, ...]] = [
        (escape(exercise.title), STATUS_WORDS[saved[exercise.id].status])
        for exercise in lesson.exercises
    ]
    body = _table(("Exercise", "Result"), rows) + notice_html(saved.notice)
    return box(
        "passed" if passed == count else "help", f"{lesson.title}: {passed} of {count}", body
    )


def summary_mark(lesson: Lesson, saved: Progress) -> dict[str, Any]:
    """What a summary embeds, so that the notebook can be graded without the progress file."""
    ids = {exercise.id for exercise in lesson.exercises}
    answers = {name: answer for name, answer in saved.answers.items() if name in ids}
    return {"kind": "summary", "version": VERSION, "lesson": lesson.id, "answers": answers}
