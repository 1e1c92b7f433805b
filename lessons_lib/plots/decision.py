"""The chart for choosing a metric."""

from typing import Any

from lessons_lib.metrics.catalogue import named
from lessons_lib.plots.picture import WIDEST, Picture, canvas, described, in_style
from lessons_lib.plots.style import GREY, INK, tint

# Each question, and for each answer what to do.
STEPS = {
    "1. Is one class rare?": {
        "no": "accuracy can serve,\nif costs are alike",
        "yes": "never judge by\naccuracy alone",
    },
    "2. Which mistake hurts more?": {
        "a false alarm": "precision, with a\nminimum recall",
        "a miss": "recall, with a\nminimum precision",
        "nobody knows": "F1, if positives\nare rare",
    },
    "3. No threshold yet: are positives rare?": {
        "no": "ROC-AUC",
        "yes": "ROC-AUC and PR-AUC,\nwith its baseline",
    },
    "4. What do you report?": {
        "always": "all of them, beside their baselines,\nas cases missed and alarms wasted",
    },
}


@in_style
def decision_chart() -> Picture:
    """Four questions that lead from a problem to its metrics."""
    title = "Four questions that choose the metric"
    margins: dict[str, Any] = {"left": 0.05, "right": 0.05, "top": 0.05, "bottom": 0}
    figure, (ax,) = canvas(1, title, size=(WIDEST, 4.5), **margins)
    ax.set(xlim=(0, 1), ylim=(len(STEPS), 0))
    ax.set_axis_off()
    centred: dict[str, Any] = {"ha": "center", "va": "center", "size": 10}
    said = []
    for row, (question, answers) in enumerate(STEPS.items()):
        ax.fill_between([0.005, 0.995], row, row + 0.25, color=INK)
        ax.text(0.02, row + 0.135, question, color="white", weight="bold", va="center")
        for place, (answer, advice) in enumerate(answers.items()):
            left, right = place / len(answers) + 0.005, (place + 1) / len(answers) - 0.005
            colour = named(advice.split(",")[0]).look.get("color", GREY)
            ax.fill_between([left, right], row + 0.29, row + 0.88, fc=tint(colour), ec=colour)
            ax.text((left + right) / 2, row + 0.4, answer, weight="bold", **centred)
            ax.text((left + right) / 2, row + 0.67, advice, **centred)
        said.append(f"{question} " + "; ".join(f"{a}: {b}" for a, b in answers.items()) + ".")
    return described(figure, title, " ".join(said).replace("\n", " "))
