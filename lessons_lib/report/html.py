"""A report's blocks as HTML. Importing this is what loads matplotlib."""

from html import escape

from lessons_lib import page
from lessons_lib.explorers.recorder import Scene, record
from lessons_lib.report.blocks import Block


def inert(text: str) -> str:
    """Text that neither the browser nor JupyterLab's formula renderer will interpret."""
    return "".join(f"<span>{c}</span>" if c in "$\\" else c for c in escape(text, quote=False))


def as_html(block: Block, level: int = 1) -> str:
    """`level` is that of the title's heading."""
    content = block.content
    match block.kind:
        case "title" | "heading":
            tag = f"h{level + (block.kind == 'heading')}"
            return f"<{tag}>{inert(content)}</{tag}>"
        case "list":
            return f"<ul>{''.join(f'<li>{inert(text)}</li>' for text in content)}</ul>"
        case "table":
            head = "".join(
                f"<th>{inert(cell)}</th>" if cell else "<td></td>" for cell in content[0]
            )
            body = ("".join(f"<td>{inert(cell)}</td>" for cell in row) for row in content[1:])
            rows = "".join(f"<tr>{cells}</tr>" for cells in body)
            return page.scrolling(
                f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
            )
        case "figure":
            figure = content()
            if not isinstance(figure, Scene):
                return page.drawing(figure)
            still = page.drawing(figure.picture(figure.nearest(figure.start)), whole=True)
            return page.live("recording", record(figure), still)
    return f"<p>{inert(content)}</p>"


def as_page(blocks: list[Block]) -> str:
    return page.page(blocks[0].content, "\n".join(map(as_html, blocks)))
