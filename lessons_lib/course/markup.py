"""A lesson's Markdown, formulas and code as HTML that needs no script."""

import re
from html import escape

import mistune
from latex2mathml.converter import convert
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from lessons_lib.course.formulas import drawn
from lessons_lib.page import plain_corners, scrolling

FORMATTER = HtmlFormatter(style="xcode", nowrap=True)
CODE_STYLE = "\n".join(FORMATTER.get_token_style_defs(".code"))


def code(source: str) -> str:
    return scrolling(f"<pre>{highlight(source, PythonLexer(), FORMATTER)}</pre>", "code")


def printed(text: str) -> str:
    return scrolling(f"<pre>{escape(text.rstrip())}</pre>", "output")


class Renderer(mistune.HTMLRenderer):
    def block_code(self, source: str, info: str | None = None) -> str:
        return code(source)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        local = "://" not in url
        return super().link(text, re.sub(r"\.(ipynb|md)$", ".html", url) if local else url, title)

    def heading(self, text: str, level: int, **_: object) -> str:
        """With the same anchor as in JupyterLab."""
        anchor = re.sub("<.*?>", "", text).replace(" ", "-")
        return f'<h{level} id="{anchor}">{text}</h{level}>\n'

    def block_math(self, latex: str) -> str:
        return drawn(latex)

    def inline_math(self, latex: str) -> str:
        return convert(latex)


_markdown = mistune.create_markdown(renderer=Renderer(escape=False), plugins=["table", "math"])


def markdown(source: str) -> str:
    html = re.sub(
        r"(?s)<table>.*?</table>", lambda table: scrolling(table[0]), str(_markdown(source))
    )
    return plain_corners(html)
