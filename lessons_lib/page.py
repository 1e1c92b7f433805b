"""A web page in one file, with everything inside it. The report and the site are made of these."""

import json
from html import escape
from typing import Any

from lessons_lib.files import STAMP, asset
from lessons_lib.plots.picture import Picture

# The browser itself refuses any request to another host.
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
PLAY_ALL = """
for (const data of document.querySelectorAll("script[data-recording]")) {
  data.previousElementSibling.remove();
  play(data.parentElement, JSON.parse(data.textContent));
}"""


def image(bundle: dict[str, Any], metadata: dict[str, Any]) -> str:
    """A Picture, from what a notebook stores for it."""
    source, about = "".join(bundle["image/png"].split()), metadata["image/png"]
    size = f'width="{about["width"]}"'
    return f'<img src="data:image/png;base64,{source}" alt="{escape(about["alt"])}" {size}>'


def drawing(picture: Picture) -> str:
    """A Picture as SVG, so that the browser sets its text, in any script."""
    source = f"data:image/svg+xml;base64,{picture.encoded('svg')}"
    return f'<img src="{source}" alt="{escape(picture.description)}">'


def explorer(recording: dict[str, Any], still: str) -> str:
    """A live explorer. Where scripts are blocked, the `still` picture stays in its place."""
    # With < escaped, no name in the recording can close the script.
    data = json.dumps(recording, separators=(",", ":")).replace("<", "\\u003c")
    return f'<div>{still}<script type="application/json" data-recording>{data}</script></div>'


def scrolling(html: str, kind: str = "") -> str:
    """Let something wide scroll on its own, by keyboard too."""
    return f'<div class="scroll {kind}" tabindex="0">{html}</div>'


def page(title: str, main: str, nav: str = "", style: str = "") -> str:
    script = ""
    if "data-recording>" in main:
        style += asset("explorers/player.css")
        script = f'<script type="module">{asset("explorers/player.js")}{PLAY_ALL}</script>'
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
