"""A Jupyter server extension that drops the course's live widget views from a saved notebook.

Under tomorrow's kernel they would show an error. No answer depends on this.
"""

from typing import Any

from course_utils.display.outputs import drop_live_views


def _before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        drop_live_views(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # Only once every extension is loaded, because jupytext's replaces the contents manager.
    server.io_loop.add_callback(
        lambda: server.contents_manager.register_pre_save_hook(_before_save)
    )
