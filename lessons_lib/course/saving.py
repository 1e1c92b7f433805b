"""A Jupyter Server extension, so that the course's outputs reopen without a kernel.

A widget's output only points to a widget in the kernel, and would reopen as "model not found".
So as a notebook is saved, an explorer's output becomes a picture and the script that makes it
live, and the course's other widgets keep only what they show with no kernel.
"""

import json
import re
from typing import Any

from lessons_lib import page
from lessons_lib.files import MARK

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
NEVER_SAVED = "lessons-upload"  # The form holds parts of the user's file.
NEEDS_A_KERNEL = "Run this cell to use its widget."


def widgets_in(notebook: dict[str, Any]) -> dict[str, Any]:
    """The widgets that a notebook has stored, by their ids. JupyterLab stores none by default."""
    saved = notebook["metadata"].get("widgets", {})
    return saved.get("application/vnd.jupyter.widget-state+json", {}).get("state", {})


def parts_of(name: str, stored: dict[str, Any]) -> list[str]:
    """A stored widget, and all those that it is made of."""
    parts = [name] * (name in stored)
    for part in parts:  # The list grows as it is read.
        mentioned = set(re.findall(r"[0-9a-f]{32}", json.dumps(stored[part])))
        parts += [other for other in mentioned if other in stored and other not in parts]
    return parts


def is_the_form(widget: dict[str, Any]) -> bool:
    return NEVER_SAVED in widget.get("state", {}).get("_dom_classes", [])


def make_standalone(output: dict[str, Any]) -> None:
    data, metadata = output["data"], output["metadata"]
    del data[WIDGET_VIEW]
    if recording := metadata.pop(MARK).get("recording"):
        explorer = page.live("recording", recording, page.image(data, metadata, whole=True))
        data["text/html"] = page.standalone(explorer)


def before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") != "notebook" or not (notebook := model.get("content")):
        return
    stored, kept = widgets_in(notebook), set[str]()
    forms = (name for name, widget in stored.items() if is_the_form(widget))
    private = {part for form in forms for part in parts_of(form, stored)}
    is_ours = MARK in notebook["metadata"] or bool(private)
    for output in (output for cell in notebook["cells"] for output in cell.get("outputs", [])):
        if not (view := output.get("data", {}).get(WIDGET_VIEW)):
            continue
        if MARK in output.get("metadata", {}):
            make_standalone(output)
        elif is_ours:
            parts = parts_of(view["model_id"], stored)
            if parts and private.isdisjoint(parts):
                kept.update(parts)
            else:
                del output["data"][WIDGET_VIEW]
                if set(output["data"]) == {"text/plain"}:
                    output["data"]["text/plain"] = NEEDS_A_KERNEL
    if is_ours:
        for name in set(stored) - kept:
            del stored[name]


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_saving)
