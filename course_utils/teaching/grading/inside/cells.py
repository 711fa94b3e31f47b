"""A notebook's code cells as plain Python statements.

IPython's own transformer takes longer to import than a submission takes to grade, so its syntax is
read here. Only magics that can change what a name means do anything.
"""

import ast
import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)\n?")
_LINE_MAGIC = re.compile(r"(\s*)(?:([\w.,\[\] ]+?)\s*=\s*)?(?:%(\w+)(.*)|!.*)")
_HELP = re.compile(r"(\s*)(?:\?.*|[\w.*%\[\]]+\?\??\s*)")
_PROMPT = re.compile(r"^(?:>>>|\.\.\.|In \[\d+\]:| +\.\.\.+:)(?: |$)", re.MULTILINE)
_RUN_THEIR_BODY = {"time", "capture", "prun"}


class Statement(NamedTuple):
    """One top-level statement, and the cell that it is in."""

    node: ast.stmt
    cell: int


class Broken(NamedTuple):
    """A cell that is not Python. As in a notebook, none of it runs."""

    source: str
    error: str


def _without_cell_magic(source: str) -> str:
    while magic := _CELL_MAGIC.match(source):
        body, words = source[magic.end() :], magic[2].split()
        if magic[1] in ("writefile", "file") and words:
            mode = "a" if {"-a", "--append"} & set(words) else "w"
            name = words[-1].strip("'\"")
            return (
                f"with open({name!r}, {mode!r}, encoding='utf-8') as _file: _file.write({body!r})"
            )
        if magic[1] not in _RUN_THEIR_BODY:
            return ""
        source = "\n" * magic[0].count("\n") + body  # Line numbers stay as the learner sees them.
    return source


def _line_as_python(line: str) -> str | None:
    if magic := _LINE_MAGIC.fullmatch(line):
        indent, target, name, rest = magic.groups("")
        assign = f"{indent}{target} = " if target else indent
        if name == "time" and rest.strip():
            return assign + rest.strip()
        if name == "run" and (files := [word for word in rest.split() if word[0] != "-"]):
            file = files[0].strip("'\"").removesuffix(".py") + ".py"
            return f"{indent}exec(open({file!r}, encoding='utf-8').read())"
        return assign + "None"
    question = _HELP.fullmatch(line)
    return question[1] + "None" if question else None


def _parse(source: str) -> ast.Module:
    source = _without_cell_magic(source)
    if re.match(r"\s*(>>>|In \[\d+\]:) ", source):
        source = _PROMPT.sub("", source)
    lines = textwrap.dedent(source).split("\n") if re.match(r"\n*[ \t]", source) else None
    lines = lines or source.split("\n")
    while True:
        try:
            tree = ast.parse("\n".join(lines))
        except SyntaxError as error:
            # The parser finds the magics, so a % inside a string or a bracket is left alone.
            index = min(error.lineno or 1, len(lines)) - 1
            python = _line_as_python(lines[index])
            if python is None:
                raise
            while lines[index].endswith("\\") and index + 1 < len(lines):
                lines[index], python, index = python, "", index + 1
            lines[index] = python
        else:
            if "def " in source:  # Only the compiler notices a misplaced `return` or `break`.
                compile(tree, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            return tree


def read_cells(cells: Sequence[str]) -> tuple[list[Statement], list[Broken]]:
    """The statements of the cells that parse, in order, and the cells that don't."""
    statements, broken = [], []
    for number, source in enumerate(cells):
        try:
            statements += [Statement(node, number) for node in _parse(source).body]
        except SyntaxError as error:
            where = f" on line {error.lineno}" if error.lineno else ""
            broken.append(Broken(source, f"{type(error).__name__}{where}: {error.msg}"))
        except (ValueError, RecursionError, MemoryError):
            broken.append(Broken(source, "Python cannot read it"))
    return statements, broken
