"""A lint for stale numbers: each figure in a lesson's Markdown should have a source nearby.

It does not show that a sentence is true, since a number can match by chance. test_claims.py does
that. A figure passes if it is one of these:

- in the code or outputs of its own section or the one before; an opening or closing section
  may draw on the whole lesson
- the result of a sum written out beside it, such as 45 / 55 = 81.8%, which is recomputed
- in one of the lesson's claims
- in the cell's "givens" metadata: a premise, not a result
"""

import re

from lessons_lib.course import lessons

NUMBER = r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?"
SUM = re.compile(rf"(\(?{NUMBER}(?: [-+−×/] \(?{NUMBER}\)?)+) = ({NUMBER})")
NOT_FIGURES = re.compile(
    r"```.*?```|`.*?`|<code>.*?</code>|\$\$.*?\$\$|\$.*?\$|\]\(.*?\)|\b(19|20)\d\d\b|\d+ minutes"
    r"|[Ll]essons? \d+( to \d+)?|Step \d|\*\*\d\.|^\d\. |\| \d\. |[#\[] ?\d\d\.|\[\d\d\]",
    re.S | re.M,
)
LANDMARKS = {"0", "1", "2", "100", "1,000", "0.5", "50%", "100%"}
CLOSING = ("## Back to", "## So who", "## Take-aways", "## An example answer")


def value(figure):
    return float(figure.rstrip("%").replace(",", "")) / (100 if "%" in figure else 1)


def rounds_to(number, figure):
    decimals = len(figure.rstrip("%").partition(".")[2]) + 2 * ("%" in figure)
    return abs(abs(number) - value(figure)) <= 0.5 * 10**-decimals + 1e-12


def shows(shown, figure):
    """A count must match exactly, and a share to the prose's own rounding."""
    if figure.replace(",", "").isdigit():
        return "%" not in shown and value(shown) == value(figure)
    return not shown.replace(",", "").isdigit() and rounds_to(value(shown), figure)


def computed(cell):
    if cell.cell_type != "code":
        return []
    texts = [out.get("text") or out.data["text/plain"] for out in cell.outputs]
    return re.findall(NUMBER, " ".join([cell.source.replace("_000", "000"), *texts]))


def sections(lesson):
    parts = [[]]
    for cell in lesson.cells:
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            parts.append([])
        parts[-1].append(cell)
    return parts


def unsupported(lesson, claims):
    """The figures that nothing backs, and the sums that are wrong."""
    parts, faults = sections(lesson), []
    for at, part in enumerate(parts):
        whole = at == 0 or part[0].source.startswith(CLOSING)
        near = lesson.cells if whole else parts[at - 1] + part
        shown = [figure for cell in near for figure in computed(cell)]
        for cell in (c for c in part if c.cell_type == "markdown" and not lessons.tagged(c, "map")):
            text, known = (
                NOT_FIGURES.sub(" ", cell.source),
                LANDMARKS | {*re.findall(NUMBER, " ".join(claims))},
            )
            for left, result in SUM.findall(text):
                python = re.sub(NUMBER, lambda figure: str(value(figure[0])), left)
                if not rounds_to(eval(python.replace("×", "*").replace("−", "-")), result):
                    faults.append(f"{cell.id}: {left} is not {result}")
                shown.append(result)
            known.update(cell.metadata.get("givens", []))
            for figure in re.findall(NUMBER, text):
                if not {figure, figure.rstrip("%")} & known and not any(
                    shows(s, figure) for s in shown
                ):
                    faults.append(f"{cell.id}: {figure}")
    return faults
