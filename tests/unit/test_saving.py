"""What the server does to a notebook as it is saved, when its user has widget saving turned on."""

import json
from copy import deepcopy

import ipywidgets
import pytest

from lessons_lib import explore_threshold, upload_predictions
from lessons_lib.course.saving import WIDGET_VIEW, before_saving, widgets_in


@pytest.fixture(autouse=True)
def no_other_widgets():
    ipywidgets.Widget.close_all()


def notebook_showing(*widgets):
    bundles = (widget._repr_mimebundle_() for widget in widgets)
    pairs = (bundle if isinstance(bundle, tuple) else (bundle, {}) for bundle in bundles)
    outputs = [{"data": data, "metadata": metadata} for data, metadata in pairs]
    state = {"application/vnd.jupyter.widget-state+json": ipywidgets.Widget.get_manager_state()}
    return {
        "metadata": {"widgets": state},
        "cells": [{"source": "lessons_lib", "outputs": outputs}],
    }


def saved(notebook):
    before_saving({"type": "notebook", "content": (copy := deepcopy(notebook))})
    return copy


def test_another_notebook_is_saved_as_it_is():
    ipywidgets.Text("not on show")
    notebook = notebook_showing(ipywidgets.IntSlider())
    assert saved(notebook) == notebook


def test_nothing_from_the_form_is_saved_even_inside_a_box():
    form, content = upload_predictions(), b"ill,secret\n1,.9\n0,.2\n1,.4"
    form.load({"name": "ward.csv", "size": len(content)}, [content])
    form.button.click()
    notebook = notebook_showing(
        ipywidgets.VBox([ipywidgets.HBox([form])]), form.loaded, ipywidgets.Text("mine")
    )
    assert "secret" in json.dumps(notebook)
    after = saved(notebook)
    assert "secret" not in json.dumps(after) and "ward" not in json.dumps(after)
    assert [WIDGET_VIEW in out["data"] for out in after["cells"][0]["outputs"]] == [
        False,
        False,
        True,
    ]
    assert "mine" in json.dumps(widgets_in(after))


def test_an_explorer_is_saved_once_and_a_second_save_changes_nothing():
    notebook = notebook_showing(explore_threshold([0, 1], [0.2, 0.9], names=("</script>", "$a$")))
    notebook["metadata"]["metrics_course"] = "a lesson"
    after = saved(notebook)
    html = after["cells"][0]["outputs"][0]["data"]["text/html"]
    assert json.dumps(after).count("svg+xml") == 1 and html.count("</script>") == 2
    assert saved(after) == after
