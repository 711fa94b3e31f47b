"""Write a file so that it is whole or as it was, even on a full disk or after a crash."""

import os
import secrets
import time
from pathlib import Path

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)  # Seconds.


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Put `content` at `path`, or raise OSError and leave nothing behind.

    A file that can be made again need not be `durable`, which is to outlast a power cut.
    """
    draft = path.with_name(f".{secrets.token_hex(6)}.draft")
    try:
        with draft.open("xb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses while a reader, a virus scanner or a sync client has either file open.
    for pause in _PAUSES:
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    draft.replace(path)
