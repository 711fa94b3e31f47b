from pathlib import Path

import pytest

from course_utils import load_table


@pytest.fixture
def load(tmp_path):
    """load_table on a file with this text, or these bytes."""

    def load(content, x="area", y="price", name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_table(path, x, y, **options)

    return load


@pytest.fixture
def reference():
    folder = Path(__file__).parents[3] / "shared" / "reference"
    if not folder.is_dir():
        pytest.skip("The published reference files are not beside this checkout.")
    return folder
