"""The chart for choosing a metric."""

from typing import Any

from lessons_lib.metrics.catalogue import named
from lessons_lib.plots.picture import Picture, canvas, described, in_style
from lessons_lib.plots.style import GREY, INK, tint

# Each question, and for each answer what to do.
STEPS = {
    "1. Is one class rare?": {
        "no": "accuracy can serve,\nif costs are alike",
        "yes": "never judge by\naccuracy alone",
    },
    "2. Which mistake\nhurts more?": {
        "a false alarm": "precision, with a\nminimum recall",
        "a miss": "recall, with a\nminimum precision",
        "nobody knows": "F1, if positives\nare rare",
    },
    "3. No threshold yet:\nare positives rare?": {
        "no": "ROC-AUC",
        "yes": "ROC-AUC and PR-AUC,\nwith its baseline",
    },
    "4. What do\nyou report?": {
        "always": "all of them, beside their baselines,\nas cases missed and alarms wasted",
    },
}


@in_style
def decision_chart() -> Picture:
    """Four questions that lead from a problem to its metrics."""
    title = "Four questions that choose the metric"
    figure, (ax,) = canvas(1, title, size=(8, 4.3), left=0.1, right=0.1, top=0.05, bottom=0.05)
    ax.set(xlim=(0, 7.8), ylim=(len(STEPS), 0))
    ax.set_axis_off()
    centred: dict[str, Any] = {"ha": "center", "va": "center"}
    arrow = {"arrowstyle": "-|>", "color": GREY, "shrinkA": 0, "shrinkB": 0}
    said = []
    for row, (question, answers) in enumerate(STEPS.items()):
        top, bottom = row + 0.3, row + 0.88
        ax.fill_between([0.04, 2.2], top, bottom, color=INK)
        ax.text(1.12, (top + bottom) / 2, question, color="white", weight="bold", **centred)
        ax.annotate("", (2.6, row + 0.59), (2.2, row + 0.59), arrowprops=arrow)
        if row:
            ax.annotate("", (1.12, top), (1.12, row - 0.12), arrowprops=arrow)
        width = 5.2 / len(answers)
        for place, (answer, advice) in enumerate(answers.items()):
            left = 2.62 + place * width
            colour = named(advice.split(",")[0]).look.get("color", GREY)
            ax.fill_between([left, left + width - 0.1], top, bottom, fc=tint(colour), ec=colour)
            ax.text(left + width / 2 - 0.05, top - 0.07, answer, ha="center", style="italic")
            ax.text(left + width / 2 - 0.05, (top + bottom) / 2, advice, **centred)
        said.append(f"{question} " + "; ".join(f"{a}: {b}" for a, b in answers.items()) + ".")
    return described(figure, title, " ".join(said).replace("\n", " "))
