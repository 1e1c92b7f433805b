"""A web page in one file, with everything inside it. The report and the site are made of these."""

import json
import re
from html import escape
from typing import TYPE_CHECKING, Any

from lessons_lib.files import STAMP, asset

if TYPE_CHECKING:
    from lessons_lib.plots.picture import Picture

# The browser itself refuses any request to another host.
POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
    "worker-src 'self'"
)
# For each kind of live part: its script and its style sheet, and the call that starts one.
PLAYERS = {"recording": ("explorers/player", "play"), "problems": ("course/practice", "practise")}
START = """
for (const data of document.querySelectorAll("script[data-{kind}]")) {{
  data.previousElementSibling.remove();
  {call}(data.parentElement, JSON.parse(data.textContent));
  data.remove();
}}"""


def shown(source: str, about: dict[str, Any], whole: bool) -> str:
    """An image. One with several parts is cut into them, so that they can stack on a phone."""
    alt = escape(about["alt"])
    if whole or "stack" not in about:
        size = f'width="{about["width"]}"' if "width" in about else ""
        return f'<img class="figure" src="{source}" alt="{alt}" {size}>'
    parts = "".join(
        f'<div style="flex:1 1 {0.85 * width:.0f}px;max-width:{width}px;overflow:hidden;'
        f'position:relative;aspect-ratio:{width}/{height}"><img src="{source}" alt="" '
        f'width="{about["width"]}" style="position:absolute;max-width:none;max-height:none;'
        f"margin:0;width:{about['width'] / width:.2%};left:{-left / width:.2%};"
        f'top:{-top / height:.2%}"></div>'
        for left, top, width, height in about["stack"]["parts"]
    )
    return (
        f'<div class="figure" role="img" aria-label="{alt}"><b>{escape(about["stack"]["heading"])}'
        f'</b><div style="display:flex;flex-wrap:wrap;align-items:start">{parts}</div></div>'
    )


def image(bundle: dict[str, Any], metadata: dict[str, Any], whole: bool = False) -> str:
    """A Picture, from what a notebook stores for it."""
    source = "data:image/png;base64," + "".join(bundle["image/png"].split())
    return shown(source, metadata["image/png"], whole)


def drawing(picture: "Picture", whole: bool = False) -> str:
    """A Picture as SVG, so that the browser sets its text, in any script."""
    return shown(f"data:image/svg+xml;base64,{picture.encoded('svg')}", picture.layout(), whole)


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


def players(html: str) -> tuple[str, str]:
    """The styles and the scripts that the live parts of some HTML need."""
    styles = scripts = ""
    for kind, (name, call) in PLAYERS.items():
        if f"data-{kind}>" in html:
            styles += asset(f"{name}.css")
            start = START.format(kind=kind, call=call)
            scripts += f'<script type="module">{asset(f"{name}.js")}{start}</script>'
    return styles, scripts


def standalone(html: str) -> str:
    """Live parts with all that they need, for a notebook. A $ in them starts no formula."""
    styles, scripts = players(html)
    return f'<div class="mathjax_ignore">{html}<style>{styles}</style>{scripts}</div>'


def page(title: str, main: str, nav: str = "", style: str = "", script: str = "") -> str:
    styles, scripts = players(main)
    style += styles
    script = (script and f'<script type="module">{script}</script>') + scripts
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
