"""What a learner sees after a check, or on asking for a hint or a solution."""

import re
from dataclasses import dataclass
from html import escape

COLOURS = {"Correct": "#009e73", "Not yet": "#e6b400", "Crashed": "#d55e00"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """An outcome, a message in which `code` is marked by backticks, and lines to show as code.

    In a notebook, the `folded` hint and solution follow, closed. It is true only if "Correct".
    """

    outcome: str
    message: str
    code: str = ""
    folded: tuple["Feedback", ...] = ()

    def __bool__(self) -> bool:
        return self.outcome == "Correct"

    def __repr__(self) -> str:
        return f"{self.outcome}. {self.message}\n{self.code}".strip()

    def body(self) -> str:
        # A span around each $ keeps JupyterLab from reading the learner's text as a formula.
        text = escape(self.message, quote=False).replace("$", "<span>$</span>")
        # Lines do not wrap, so that a case's columns stay one above the other.
        look = 'style="margin:0.5em 0;white-space:pre;overflow-x:auto" tabindex="0"'
        code = f"<pre {look}>{escape(self.code)}</pre>" if self.code else ""
        return re.sub("`(.+?)`", r"<code>\1</code>", text) + code

    def _repr_html_(self) -> str:
        folds = "".join(
            f'<details><summary style="cursor:pointer">{fold.outcome}</summary>'
            f"{fold.body()}</details>"
            for fold in self.folded
        )
        colour = COLOURS.get(self.outcome, "#8c96a0")
        return (
            f'<div style="border-left:5px solid {colour};padding:0.4em 0.8em">'
            f"<b>{self.outcome}.</b> {self.body()}{folds}</div>"
        )
