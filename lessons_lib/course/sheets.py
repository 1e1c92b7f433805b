"""Two pages to print: the cheat sheet, and the worksheet on the 100 patients."""

import re

from lessons_lib import page, plots
from lessons_lib.course import lessons, markup
from lessons_lib.data import load_patients
from lessons_lib.metrics.confusion import Confusion, confusion
from lessons_lib.wording import percent


def cheat_sheet(nav: str = "") -> str:
    """The cells tagged "cheat-sheet", as the lessons store them."""
    parts = ["<h1>Classification metrics: a cheat sheet</h1>"]
    if not nav:
        parts.append(
            "<nav>To print this, right-click its name in JupyterLab's file list, choose Download, "
            "and open that copy.</nav>"
        )
    for path in lessons.paths():
        for cell in lessons.read(path).cells:
            if lessons.tagged(cell, "cheat-sheet"):
                if cell.cell_type == "markdown":
                    parts.append(markup.markdown(cell.source))
                parts += [page.image(out.data, out.metadata) for out in cell.get("outputs", [])]
    main = "\n".join(parts)
    # JupyterLab shows this page in a frame, from which a link cannot open a lesson.
    return page.page("Cheat sheet", main if nav else re.sub(r"</?a\b.*?>", "", main), nav)


def tasks(counts: Confusion) -> dict[str, str]:
    """The worksheet's questions, with their answers."""
    idle = Confusion(tp=0, fn=counts.tp + counts.fn, fp=0, tn=counts.fp + counts.tn)
    rarer = Confusion(tp=counts.tp, fn=counts.fn, fp=19 * counts.fp, tn=19 * counts.tn)
    return {
        "What share of all the decisions were right? (accuracy)": percent(counts.accuracy),
        "What share of the alarms were right? (precision)": percent(counts.precision),
        "What share of the cancers were found? (recall)": percent(counts.recall),
        "What is 2 TP / (2 TP + FN + FP)? (F1)": percent(counts.f1),
        "What accuracy would flagging nobody get?": percent(idle.accuracy),
        "Now let each healthy figure stand for 19 people, so that 5% are ill. What are the "
        "recall and the precision?": f"{percent(rarer.recall)} and {percent(rarer.precision)}",
        "In that larger crowd, what accuracy would flagging nobody get? Does the model beat it?": (
            f"{percent(1 - rarer.prevalence)}. No: the model gets {percent(rarer.accuracy)}"
        ),
    }


def worksheet_parts() -> tuple[str, str]:
    """The body of the worksheet, and of its key."""
    patients = load_patients()
    flagged = patients.score >= 0.5
    counts = confusion(patients.has_cancer, flagged)
    crowd = plots.crowd(patients.has_cancer, flagged, names=("has cancer", "healthy"))
    grid = (
        "| count them | flagged | not flagged | total |\n|--|--|--|--|\n"
        "| **has cancer** | found (TP): ______ | missed (FN): ______ | ______ |\n"
        "| **healthy** | false alarms (FP): ______ | cleared (TN): ______ | ______ |\n"
        "| **total** | ______ | ______ | 100 |"
    ).replace("_", r"\_")
    asked = "".join(f"<li>{question}<br><br></li>" for question in tasks(counts))
    answers = "".join(
        f"<li>{question} <b>{answer}.</b></li>" for question, answer in tasks(counts).items()
    )
    sheet = (
        "<h1>One hundred patients</h1><p>A model has screened these made-up patients for cancer. "
        f"Count its four outcomes, then answer the questions.</p>{page.drawing(crowd)}"
        f"{markup.markdown(grid)}<ol>{asked}</ol>"
    )
    tp, fn, fp, tn = vars(counts).values()
    for count in (tp, fn, tp + fn, fp, tn, fp + tn, tp + fp, fn + tn):
        grid = grid.replace(6 * r"\_", f"**{count}**", 1)
    return sheet, f"<h2>The worksheet</h2>{markup.markdown(grid)}<ol>{answers}</ol>"
