"""The base of the course's widgets."""

import anywidget


class Widget(anywidget.AnyWidget):
    # With ipywidgets 7, as on Colab, this method would take the place of _repr_mimebundle_.
    _ipython_display_ = None
