"""Make a zip archive in memory."""

import io
import zipfile
from collections.abc import Callable, Iterable


def zipped(
    files: Iterable[tuple[str, bytes]],
    *,
    comment: str = "",
    level: int = 6,
    mode: Callable[[str], int] = lambda _name: 0o644,
) -> bytes:
    """The same bytes for the same files, on any system and at any time."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.comment = comment.encode()
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the modes would be ignored.
            entry.external_attr = (0o100000 | mode(name)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, level)
    return packed.getvalue()
