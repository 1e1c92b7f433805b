"""The whole course in one call."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from tqdm import tqdm

from lessons_lib.metrics import inputs
from lessons_lib.report.cells import class_of, tidy
from lessons_lib.report.columns import two_sides_of_one_model
from lessons_lib.report.reading import names_in_file
from lessons_lib.report.report import Report
from lessons_lib.report.results import Results, compare, measure

MOST_MODELS = 12


def positive_and_names(
    y_true: Any, truth: np.ndarray, positive: Any
) -> tuple[Any, tuple[str, str]]:
    """The positive label, and what to call it and the other class."""
    spelt = names_in_file(y_true)
    if positive is not None and not isinstance(positive, bool):
        meant = (flag for flag, text in spelt.items() if class_of(text) == class_of(str(positive)))
        positive = next(meant, positive)
    found = inputs.classes_in(truth, "y_true")
    positive = inputs.positive_class(found, positive)
    first = next((label for label in found if label == positive), positive)
    second = next((label for label in found if label != positive), "other")
    return positive, (tidy(str(spelt.get(first, first))), tidy(str(spelt.get(second, second))))


def flags_or_scores(truth: np.ndarray, values: ArrayLike, name: str, positive: Any) -> np.ndarray:
    """Hard predictions as Boolean flags, and anything else as numbers."""
    _, column = inputs.paired(y_true=truth, scores=values)
    known = set(inputs.classes_in(truth, "y_true"))
    are_classes = set(column[:32].tolist()) <= known and set(pd.unique(column).tolist()) <= known
    if column.dtype == bool or are_classes:
        return inputs.labels_and_flags(truth, column, positive)[1]
    scores = inputs.numbers(column, name)
    return scores == 1 if inputs.only_zeros_and_ones(scores) else scores


def evaluate(
    y_true: ArrayLike,
    scores: ArrayLike | Mapping[str, ArrayLike] | pd.DataFrame,
    *,
    threshold: float | None = None,
    positive: Any = None,
) -> Report:
    """Evaluate one model's scores or predictions, or several models in a dict or DataFrame.

    Probabilities are flagged from 0.5 unless you give a threshold. Other scores get no default.
    """
    models = inputs.named_columns(scores)
    if len(models) > MOST_MODELS:
        raise ValueError(f"There are {len(models)} models, and the limit is {MOST_MODELS}.")
    if threshold is not None:
        threshold = inputs.number(threshold, "threshold")
    inputs.check_order({**models, "y_true": y_true})
    truth = inputs.column(y_true, "y_true")
    positive, classes = positive_and_names(y_true, truth, positive)
    actual = truth == positive
    checked = {k: flags_or_scores(truth, values, k, positive) for k, values in models.items()}
    if two_sides_of_one_model(v for v in checked.values() if v.dtype.kind == "f"):
        raise ValueError(
            "Two of the models' columns add up to 1, as those of predict_proba do. "
            "Pass only the positive class's column."
        )
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # The findings say them.
        queue = tqdm(checked.items(), "Evaluating", delay=2, leave=False)
        measured = [measure(actual, name, values, threshold) for name, values in queue]
        pairs = compare(actual, measured)
    label = str(getattr(y_true, "name", None) or "y_true")
    return Report(Results(label, classes, actual, measured, pairs, threshold is not None))
