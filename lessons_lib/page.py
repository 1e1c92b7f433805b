"""A web page in one file, with everything inside it. The report and the site are made of these."""

import json
import re
from html import escape
from typing import Any

from lessons_lib.files import STAMP, asset
from lessons_lib.plots.picture import Picture

# The browser itself refuses any request to another host.
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
# For each kind of live part: its script and its style sheet, and the call that starts one.
PLAYERS = {"recording": ("explorers/player", "play"), "problems": ("course/practice", "practise")}
START = """
for (const data of document.querySelectorAll("script[data-{kind}]")) {{
  data.previousElementSibling.remove();
  {call}(data.parentElement, JSON.parse(data.textContent));
}}"""


def image(bundle: dict[str, Any], metadata: dict[str, Any]) -> str:
    """A Picture, from what a notebook stores for it."""
    source, about = "".join(bundle["image/png"].split()), metadata["image/png"]
    size = f'width="{about["width"]}"' if "width" in about else ""
    return f'<img src="data:image/png;base64,{source}" alt="{escape(about["alt"])}" {size}>'


def drawing(picture: Picture) -> str:
    """A Picture as SVG, so that the browser sets its text, in any script."""
    source = f"data:image/svg+xml;base64,{picture.encoded('svg')}"
    return f'<img src="{source}" alt="{escape(picture.description)}">'


def live(kind: str, content: dict[str, Any], still: str) -> str:
    """One of the PLAYERS. Where scripts are blocked, the one `still` element stays in its place."""
    # With < escaped, no name in the content can close the script.
    data = json.dumps(content, separators=(",", ":")).replace("<", "\\u003c")
    return f'<div>{still}<script type="application/json" data-{kind}>{data}</script></div>'


def scrolling(html: str, kind: str = "") -> str:
    """Let something wide scroll on its own, by keyboard too."""
    return f'<div class="scroll {kind}" tabindex="0">{html}</div>'


def plain_corners(html: str) -> str:
    """A table's empty corner is no heading, and a screen reader should not call it one."""
    return re.sub(r"<th[^>]*></th>", "<td></td>", html)


def page(title: str, main: str, nav: str = "", style: str = "") -> str:
    script = ""
    for kind, (name, call) in PLAYERS.items():
        if f"data-{kind}>" in main:
            style += asset(f"{name}.css")
            start = START.format(kind=kind, call=call)
            script += f'<script type="module">{asset(f"{name}.js")}{start}</script>'
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">{STAMP}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{escape(title)}</title>
<style>{asset("page.css")}{style}</style></head>
<body>{nav}<main>
{main}
</main>{script}</body></html>
"""
