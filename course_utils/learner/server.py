"""A Jupyter server extension that tidies the course's own outputs whenever a notebook is saved.

It drops live widget views, which would show an error under tomorrow's kernel, and brings saved
questions and summaries up to date with the progress file. Other outputs are left alone.
"""

from pathlib import Path
from typing import Any

from course_utils.display import outputs


def _before_save(model: dict[str, Any], path: str, contents_manager: Any, **_: Any) -> None:
    notebook = model.get("content")
    if not (model.get("type") == "notebook" and notebook and any(outputs.marked_outputs(notebook))):
        return
    # Imported here, so that a server which never opens a lesson does not load NumPy.
    from course_utils.display.refresh import refresh
    from course_utils.learner import progress

    outputs.drop_live_views(notebook)
    folder = (Path(contents_manager.root_dir) / path.strip("/")).parent
    try:
        saved = progress.parse((folder / progress.FILE_NAME).read_bytes())
    except (OSError, ValueError):
        return
    refresh(notebook, saved)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # Only once every extension is loaded, because jupytext's replaces the contents manager.
    server.io_loop.add_callback(
        lambda: server.contents_manager.register_pre_save_hook(_before_save)
    )
