"""The whole course in one call."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.metrics import inputs
from lessons_lib.metrics.breakdowns import MOST_CLASSES
from lessons_lib.predictions import Output, Predictions, from_answers
from lessons_lib.report.outline import report_on
from lessons_lib.report.report import Report
from lessons_lib.wording import Names


def positive_and_names(truth: np.ndarray, found: list[Any], positive: Any) -> tuple[Any, Names]:
    """The positive label, and what to call it and the rest."""
    if truth.dtype == bool and not isinstance(positive, bool | np.bool_ | None):
        if positive in (0, "False", "false"):
            raise ValueError(
                "y_true is Boolean, so True already marks the positives: leave out positive. "
                "To look for the False rows, pass positive=False."
            )
        return True, (str(positive), "other")  # It only names them.
    if len(found) <= 2:
        positive = inputs.positive_class(found, positive)
    elif positive not in found:
        raise ValueError(f"positive={positive!r} is not among {inputs.listed(found)}.")
    first = next((label for label in found if label == positive), positive)
    rest = [label for label in found if label != positive]
    return positive, (str(first), str(rest[0]) if len(rest) == 1 else "other")


def output_of(
    name: str, column: np.ndarray, truth: np.ndarray, found: list[Any], positive: Any
) -> Output:
    """For two classes: predicted classes as Boolean flags, and anything else as numbers."""
    known = {*found, positive}
    if column.dtype == bool and not known <= {0, 1}:
        return Output(name, column)  # Beside labels such as "fraud" and "ok", True means flagged.
    if column.dtype == bool:
        labels = np.resize(found, len(column))
        return Output(name, inputs.labels_and_flags(labels, column, positive)[1])
    answers = set(column[:32].tolist())
    if answers <= known or column.dtype.kind in "OU":
        answers = set(column.tolist())
    if answers <= known:
        return Output(name, column == positive)
    if answers & known and any(isinstance(answer, str) for answer in answers):
        if len(answers) == len(known) == 2:  # The odd one may be the other class, or no class.
            raise ValueError(
                f"{name!r} holds {inputs.listed(list(answers))}, but the labels are "
                f"{inputs.listed(found)}. Pass Booleans that are True where it flags a case."
            )
        if not any(isinstance(answer, float) and answer % 1 for answer in answers):
            return from_answers(name, column, known, truth, positive)
    scores = inputs.numbers(column, name)
    if not inputs.only_zeros_and_ones(scores):
        return Output(name, inputs.nearly_probabilities(scores))
    if set(found) in ({1}, {-1, 1}) and positive == 1:
        return Output(name, scores == 1)
    raise ValueError(
        f"{name!r} holds 0 and 1, but the labels are {inputs.listed(found)}. Pass Booleans that "
        "are True where the positive class was predicted, such as `predicted == 1`."
    )


def from_columns(y_true: Any, scores: Any, positive: Any) -> Predictions:
    given, truth = inputs.named_columns(scores), inputs.column(y_true, "y_true")
    columns = {k: inputs.paired(y_true=y_true, scores=values)[1] for k, values in given.items()}
    found, names = inputs.classes_in(truth, "y_true"), None
    if found == [-1] and not any((values == -1).any() for values in columns.values()):
        raise ValueError(
            "Every label is -1, which no model predicts, so the rows seem to have no labels."
        )
    if len(found) <= 2 or positive is not None:
        positive, names = positive_and_names(truth, found, positive)
        truth = truth == positive
        models = [output_of(k, values, truth, found, positive) for k, values in columns.items()]
        shares = [model.values for model in models if model.values.dtype.kind == "f"]
        if any(inputs.add_up_to_one([a, b]) for a, b in combinations(shares, 2)):
            raise ValueError(
                "Two of the models' columns add up to 1, as those of predict_proba do. "
                "Pass only the positive class's column."
            )
    elif scored := [k for k, v in columns.items() if v.dtype.kind == "f" and (v % 1).any()]:
        raise ValueError(
            f"y_true has {len(found):,} classes, and {scored[0]!r} holds scores. Pass predicted "
            "classes, or say with positive= which class the scores are for. If y_true holds "
            "amounts, this is regression, which the report does not cover."
        )
    elif len(found) > MOST_CLASSES or len({isinstance(label, str) for label in found}) > 1:
        raise ValueError(
            f"y_true must hold at most {MOST_CLASSES:,} classes: all text, or all numbers."
        )
    else:
        models = [from_answers(k, v, dict.fromkeys(found), truth, None) for k, v in columns.items()]
    index: Any = getattr(y_true, "index", None)
    repeats = getattr(index, "name", None) is not None and not index.is_unique
    label = str(getattr(y_true, "name", None) or "y_true")
    ids = (str(index.name), tuple(index)) if repeats else None
    return Predictions(label, truth, names, tuple(models), ids=ids)


def evaluate(
    y_true: Predictions | ArrayLike,
    scores: ArrayLike | Mapping[str, ArrayLike] | None = None,
    *,
    threshold: float | None = None,
    positive: Any = None,
    names: Names | None = None,
    low_is_positive: bool = False,
) -> Report:
    """Evaluate what read_predictions gave; or the truth, and one model's scores or predictions,
    or several models' in a dict or DataFrame.

    Probabilities are flagged from 0.5 unless you give a threshold. Other scores get no default.
    With `low_is_positive`, a score is flagged at the threshold or below. `names` is what to call
    the positive and the negative class. Rows that share a value of y_true's named index, such as
    a patient's id, get no intervals.
    """
    if isinstance(y_true, Predictions):
        if scores is not None or positive is not None:
            raise ValueError("Choose the scores and the positive class in read_predictions.")
        given = y_true
    elif scores is None:
        raise ValueError("Pass the scores after the truth, or pass what read_predictions gave.")
    else:
        given = from_columns(y_true, scores, positive)
    if (count := len(given.models)) > inputs.MOST_MODELS:
        raise ValueError(f"There are {count:,} models, and the limit is {inputs.MOST_MODELS}.")
    if names is not None:
        if not given.names or isinstance(names, str) or len(names) != 2:
            raise ValueError("names is for two classes: the positive one's name, then the other's.")
        given = replace(given, names=(str(names[0]), str(names[1])))
    threshold = None if threshold is None else inputs.number(threshold, "threshold")
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # The findings say them.
        return report_on(given, threshold, low_is_positive)
