"""Where the built notebooks are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def notebook_folder() -> Path:
    """Inside the package once it is installed from a wheel, and beside it in a checkout."""
    packaged = _PACKAGE / "notebooks"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "notebooks"


def notebook_paths(folder: Path | None = None) -> list[Path]:
    """The lessons in order: the course's own, or those in another folder."""
    return sorted((folder or notebook_folder()).glob("[0-9][0-9]_*.ipynb"))
