"""What each metric is called, what it means in a few words, and how it is written and drawn."""

from collections.abc import Callable
from typing import NamedTuple

from lessons_lib.wording import decimal, percent


class Metric(NamedTuple):
    title: str
    meaning: str
    write: Callable[..., str] = percent
    look: dict[str, str] = {}  # Its own colour, dash and marker, if it has them.


METRICS = {
    "accuracy": Metric("accuracy", "decisions that are right"),
    "precision": Metric(
        "precision",
        "alarms that are right",
        look={"color": "#7b3294", "linestyle": "-", "marker": "o"},
    ),
    "recall": Metric(
        "recall",
        "positives that are found",
        look={"color": "#0b5cad", "linestyle": "--", "marker": "s"},
    ),
    "specificity": Metric("specificity", "negatives that are cleared"),
    "npv": Metric("NPV", "those cleared that are negative"),
    "false_positive_rate": Metric("false-positive rate", "negatives that are flagged"),
    "balanced_accuracy": Metric("balanced accuracy", "accuracy if the classes were of equal size"),
    "f1": Metric(
        "F1",
        "precision and recall in one number",
        look={"color": "#b8336a", "linestyle": "-.", "marker": "D"},
    ),
    "macro_f1": Metric("macro F1", "precision and recall, with every class counting equally"),
    "mcc": Metric("MCC", "correlation of truth and prediction", decimal),
    "roc_auc": Metric("ROC-AUC", "chance that a positive outranks a negative", decimal),
    "average_precision": Metric("PR-AUC", "precision, averaged over every recall", decimal),
    "brier_score": Metric("Brier score", "squared error of the probabilities", decimal),
}
BY_TITLE = {metric.title: metric for metric in METRICS.values()}


def named(name: str, write: Callable[..., str] = percent) -> Metric:
    """The metric with this name or title. Anything else keeps its name, and is written so."""
    return METRICS.get(name) or BY_TITLE.get(name) or Metric(name, "", write)
