"""An explorer in a notebook: a recorded scene, and the player that shows it."""

from typing import Any

import traitlets

from lessons_lib.explorers.recorder import Scene, record
from lessons_lib.files import MARK, asset
from lessons_lib.metrics import inputs
from lessons_lib.widget import Widget


class Explorer(Widget):
    """A picture with a slider. Moving it asks nothing of Python, which only hears the result."""

    _esm = asset("explorers/player.js")
    _css = asset("explorers/player.css")
    recording = traitlets.Dict().tag(sync=True)
    stop = traitlets.Int().tag(sync=True)

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        recording = record(scene)
        super().__init__(recording=recording, stop=recording["start"])

    @property
    def value(self) -> float:
        """Where the slider is. Set it, and the slider moves to the nearest stop."""
        return self.scene.stops[self.stop]

    @value.setter
    def value(self, value: float) -> None:
        self.stop = self.scene.nearest(inputs.number(value, self.scene.label.lower()))

    def __repr__(self) -> str:
        return self.scene.picture(self.stop).description

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # The picture is for readers with no kernel, such as GitHub. The recording is for saving.
        widget, for_colab = super()._repr_mimebundle_(**options) or ({}, {})
        data, metadata = self.scene.picture(self.stop).bundle(dpi=110)
        return widget | data, for_colab | metadata | {MARK: {"recording": self.recording}}


class ThresholdExplorer(Explorer):
    """An explorer whose slider is a threshold."""

    threshold = Explorer.value
