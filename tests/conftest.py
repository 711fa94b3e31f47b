from pathlib import Path

import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty learner's folder, which is also the working folder."""
    made = tmp_path / "my course é"
    made.mkdir()
    monkeypatch.chdir(made)
    return made


@pytest.fixture(scope="session")
def answers_folder():
    path = Path(__file__).parents[2] / "shared" / "answers"
    if not path.is_dir():
        pytest.skip("The sample answers in ../shared/answers are not here.")
    return path


@pytest.fixture(scope="session")
def released_folder():
    path = Path(__file__).parents[2] / "shared" / "released"
    if not path.is_dir():
        pytest.skip("The work stored with each release, in ../shared/released, is not here.")
    return path
