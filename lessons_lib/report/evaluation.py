"""The whole course in one call."""

import warnings
from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.metrics import inputs
from lessons_lib.report import many_classes, two_classes
from lessons_lib.report.comparing import Contest, pairs_of
from lessons_lib.report.report import Report
from lessons_lib.report.results import Results, Setting, measure
from lessons_lib.wording import Names


def assess(
    truth: np.ndarray,
    names: Names | None,
    models: dict[str, tuple[np.ndarray, float | None]],
    setting: Setting,
) -> Report:
    """A report on checked columns, each with its threshold. Without `names`, on many classes."""
    if names is None:
        if any(threshold is not None for _, threshold in models.values()):
            raise ValueError("A threshold is for two classes. Name the positive one as well.")
        return Report(*many_classes.assess(truth, {k: v[0] for k, v in models.items()}, setting))
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # The findings say them.
        measured = [measure(truth, name, *model, setting) for name, model in models.items()]
        results = Results(setting, names, truth, measured)
        contest = Contest(list(pairs_of(results)), setting)
    return Report(
        list(two_classes.outline(results, contest)), two_classes.as_dict(results, contest)
    )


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


def flags_or_scores(column: np.ndarray, name: str, found: list[Any], positive: Any) -> np.ndarray:
    """Predicted classes as Boolean flags, and anything else as numbers."""
    known = {*found, positive}
    if column.dtype == bool and not known <= {0, 1}:
        return column  # Beside labels such as "fraud" and "ok", True can only mean flagged.
    if column.dtype == bool:
        return inputs.labels_and_flags(np.resize(found, len(column)), column, positive)[1]
    is_text = isinstance(column[0], str) and len(found) > 2 and column[0] in known
    if is_text or set(column[:32].tolist()) <= known and set(column.tolist()) <= known:
        return column == positive
    scores = inputs.numbers(column, name)
    if not inputs.only_zeros_and_ones(scores):
        return inputs.nearly_probabilities(scores)
    if known <= {-1, 1} and positive == 1:
        return scores == 1
    raise ValueError(
        f"{name!r} holds 0 and 1, but the labels are {inputs.listed(found)}. Pass Booleans that "
        "are True where the positive class was predicted, such as `predicted == 1`."
    )


def evaluate(
    y_true: ArrayLike,
    scores: ArrayLike | Mapping[str, ArrayLike],
    *,
    threshold: float | None = None,
    positive: Any = None,
) -> Report:
    """Evaluate one model's scores or predictions, or several models in a dict or DataFrame.

    Probabilities are flagged from 0.5 unless you give a threshold. Other scores get no default.
    Rows that share a value of y_true's named index, such as a patient's id, get no intervals.
    """
    given = inputs.named_columns(scores)
    if len(given) > inputs.MOST_MODELS:
        raise ValueError(f"There are {len(given):,} models, and the limit is {inputs.MOST_MODELS}.")
    threshold = None if threshold is None else inputs.number(threshold, "threshold")
    truth = inputs.column(y_true, "y_true")
    columns = {k: inputs.paired(y_true=y_true, scores=values)[1] for k, values in given.items()}
    index, repeats = getattr(y_true, "index", None), None
    if index is not None and getattr(index, "name", None) is not None and not index.is_unique:
        repeats = str(index.name), index.nunique()
    setting = Setting(str(getattr(y_true, "name", None) or "y_true"), repeats=repeats)

    found, names = inputs.classes_in(truth, "y_true"), None
    if len(found) <= 2 or positive is not None:
        positive, names = positive_and_names(truth, found, positive)
        truth = truth == positive
        columns = {k: flags_or_scores(v, k, found, positive) for k, v in columns.items()}
        shares = [values for values in columns.values() if values.dtype.kind == "f"]
        if any(inputs.add_up_to_one([a, b]) for a, b in combinations(shares, 2)):
            raise ValueError(
                "Two of the models' columns add up to 1, as those of predict_proba do. "
                "Pass only the positive class's column."
            )
    elif scored := [k for k, v in columns.items() if v.dtype.kind == "f" and (v % 1).any()]:
        raise ValueError(
            f"y_true has {len(found):,} classes, and {scored[0]!r} holds scores. Pass predicted "
            "classes, or say with positive= which class the scores are for."
        )
    return assess(truth, names, {k: (values, threshold) for k, values in columns.items()}, setting)
