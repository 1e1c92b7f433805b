"""A Jupyter Server extension. A saved lesson keeps the explorers that it shows, and no others.

JupyterLab saves every widget that it has ever seen, so each Run All would add another copy.
"""

import json
import re
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
NEVER_SAVED = "lessons-upload"  # The form holds parts of the user's file, and needs a kernel.


def widgets_in(notebook: dict[str, Any]) -> dict[str, Any]:
    """The widgets that a notebook has stored, by their ids."""
    saved = notebook["metadata"].get("widgets", {})
    return saved.get("application/vnd.jupyter.widget-state+json", {}).get("state", {})


def keep_what_is_shown(model: dict[str, Any], **_: Any) -> None:
    notebook = model.get("content")
    if model.get("type") != "notebook" or not notebook:
        return
    if not any("lessons_lib" in "".join(cell["source"]) for cell in notebook["cells"]):
        return
    widgets = widgets_in(notebook)
    wanted = []
    for output in (output for cell in notebook["cells"] for output in cell.get("outputs", [])):
        if view := output.get("data", {}).get(WIDGET_VIEW):
            state = widgets.get(view["model_id"], {}).get("state", {})
            if NEVER_SAVED in state.get("_dom_classes", []):
                del output["data"][WIDGET_VIEW]
            else:
                wanted.append(view["model_id"])
    for name in wanted:  # The list grows, by the widgets that these are made of.
        parts = re.findall(r"[0-9a-f]{32}", json.dumps(widgets.get(name)))
        wanted += {part for part in parts if part in widgets} - set(wanted)
    for name in set(widgets) - set(wanted):
        del widgets[name]


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_what_is_shown)
