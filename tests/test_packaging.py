import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_environment_yml_lists_the_same_dependencies_as_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    listed = re.findall(r"^  - (\S+>=\S+)$", (ROOT / "environment.yml").read_text(), re.MULTILINE)
    everywhere = [name for name in project["dependencies"] if ";" not in name]
    expected = [f"python{project['requires-python']}", *everywhere]
    assert [name.replace("matplotlib-base", "matplotlib") for name in listed] == expected
