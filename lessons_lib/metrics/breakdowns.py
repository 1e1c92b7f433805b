"""Metrics for each class, or for each group of cases, so that an average cannot hide one."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.metrics import inputs
from lessons_lib.metrics.formulas import Counts
from lessons_lib.metrics.intervals import count_ends

if TYPE_CHECKING:
    import pandas as pd

AVERAGES = ("macro", "weighted", "micro")
BY_CLASS = ("precision", "recall", "f1")
MOST_CLASSES = 3000


def class_report(y_true: ArrayLike, y_pred: ArrayLike) -> "pd.DataFrame":
    """Precision, recall, F1 and support of each class against the rest, then their averages.

    The classes are those in either column. An average is undefined if a class that has some
    weight in it is.
    """
    from lessons_lib.metrics.table import Table

    classes, matrix = class_counts(y_true, y_pred)
    if clash := [label for label in classes if label in AVERAGES]:
        raise ValueError(f"A class is called {clash[0]!r}, as a row of averages is. Rename it.")
    columns = dict(zip(BY_CLASS, class_metrics(matrix).T, strict=True))
    columns["support"] = np.append(matrix.sum(axis=1), [matrix.sum()] * len(AVERAGES))
    return Table(columns, [*classes, *AVERAGES])


def class_counts(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[list[Any], np.ndarray]:
    """The classes, sorted, and the matrix of counts with actual classes in rows."""
    from pandas import factorize

    truth, predicted = inputs.paired(y_true=y_true, y_pred=y_pred)
    (rows, row_names), (columns, column_names) = factorize(truth), factorize(predicted)
    found = row_names.tolist(), column_names.tolist()
    inputs.reject_scores(found[0], "y_true")
    inputs.reject_scores(found[1], "y_pred")
    if len({isinstance(label, str) for label in found[0] + found[1]}) > 1:
        raise ValueError(
            f"The classes mix text and numbers: y_true has {inputs.listed(found[0])} and y_pred "
            f"has {inputs.listed(found[1])}. Write them the same way in both."
        )
    classes = sorted({*found[0], *found[1]})
    if len(classes) > MOST_CLASSES:
        raise ValueError(
            f"There are {len(classes):,} classes, and the limit is {MOST_CLASSES:,}. "
            "Check that the columns hold classes rather than identifiers."
        )
    place = {label: at for at, label in enumerate(classes)}
    row_of, column_of = (np.array([place[label] for label in labels]) for labels in found)
    cells = np.bincount(len(classes) * row_of[rows] + column_of[columns], None, len(classes) ** 2)
    return classes, cells.reshape(len(classes), -1)


def against_the_rest(matrix: np.ndarray) -> Counts:
    """The four counts with each class in turn as the positive one."""
    tp = matrix.diagonal()
    fn, fp = matrix.sum(axis=1) - tp, matrix.sum(axis=0) - tp
    return Counts(tp, fn, fp, matrix.sum() - tp - fn - fp)


def class_metrics(matrix: np.ndarray) -> np.ndarray:
    """Precision, recall and F1 in columns, with a row for each class and then each average."""
    counts, support = against_the_rest(matrix), matrix.sum(axis=1)
    each = np.column_stack([getattr(counts, name) for name in BY_CLASS])
    weighted = np.average(each[support > 0], axis=0, weights=support[support > 0])
    pooled = Counts(*(count.sum() for count in vars(counts).values()))
    micro = [getattr(pooled, name) for name in BY_CLASS]
    return np.array([*each, each.mean(axis=0), weighted, micro])


def group_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    groups: ArrayLike,
    *,
    level: float = 0.95,
    positive: Any = None,
) -> "pd.DataFrame":
    """For each group: its cases, positives, prevalence, recall, false-positive rate and precision.

    Each of the last three has proportion_interval, in columns that end in `_low` and `_high`.
    A group with no positives stays in the table, with its recall undefined.
    """
    from pandas import factorize

    from lessons_lib.metrics.table import Table

    *_, members = inputs.paired(y_true=y_true, y_pred=y_pred, groups=groups)
    actual, flagged = inputs.labels_and_flags(y_true, y_pred, positive)
    codes, names = factorize(members, sort=True)
    if len(names) > 1000:
        raise ValueError(f"groups has {len(names):,} values; the limit is 1,000. Band them first.")
    cells = np.bincount(4 * codes + 2 * ~actual + ~flagged, minlength=4 * len(names))
    counts = Counts(*cells.reshape(-1, 4).T)
    columns = {"cases": counts.total, "positives": counts.tp + counts.fn}
    columns["prevalence"] = counts.prevalence
    for name in ("recall", "false_positive_rate", "precision"):
        columns[name] = getattr(counts, name)
        columns[f"{name}_low"], columns[f"{name}_high"] = count_ends(counts, name, level)
    return Table(columns, names).rename_axis("group")
