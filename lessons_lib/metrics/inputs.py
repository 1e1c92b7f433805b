"""Check what a caller passed, and turn it into plain arrays. Every metric starts here."""

import inspect
import warnings
from collections.abc import Mapping
from decimal import Decimal
from itertools import combinations
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

MOST_MODELS = 12


def warn(message: str) -> None:
    """Warn at the line that called the library, however deep in it this is."""
    frame, depth = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("lessons_lib."):
        frame, depth = frame.f_back, depth + 1
    warnings.warn(message, stacklevel=depth)


def listed(values: Any, most: int = 6) -> str:
    """A few values, written out for a message."""
    shown = [repr(v.item() if isinstance(v, np.generic) else v) for v in values[:most]]
    return ", ".join(shown) + (f" and {len(values) - most:,} more" if len(values) > most else "")


def is_missing(value: Any) -> bool:
    """None; or NaN, NaT or pandas' NA, none of which is equal to itself."""
    same = value == value
    return value is None or not (same is True or same is np.True_)


def column(values: ArrayLike, name: str) -> np.ndarray:
    """One value for each case, none of them missing or infinite."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} holds lists of uneven length. Pass one value a case.") from None
    if array.dtype.kind in "US" and not isinstance(values, np.ndarray):
        array = np.asarray(values, dtype=object)  # Or a NaN among words would become "nan".
    if isinstance(values, np.ndarray) and np.any(getattr(values, "mask", False)):
        array = np.where(np.ma.asarray(values).mask, np.array(None), array)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 2 and array.shape[1] == 2 and array.dtype.kind == "f":
        raise ValueError(
            f"{name} has two columns, as predict_proba returns. "
            "Pass the positive class's column alone, usually `[:, 1]`."
        )
    if array.ndim != 1:
        found = f"has shape {array.shape}" if array.ndim else f"is one {type(values).__name__}"
        raise ValueError(f"{name} {found}. Pass a list, array or Series with one value a case.")
    if len(array) == 0:
        raise ValueError(f"{name} is empty. If you filtered your rows, check that some are left.")
    if (at := first_unusable(array, name)) is not None:
        raise ValueError(
            f"{name} has {'a missing' if is_missing(array[at]) else 'an infinite'} value at "
            f"position {at} (counting from 0). "
            "Correct it, or leave that case out of every argument."
        )
    return array


def first_unusable(array: np.ndarray, name: str) -> int | None:
    if array.dtype.kind == "f" and not (finite := np.isfinite(array)).all():
        return int(finite.argmin())
    try:
        if array.dtype.kind == "O" and any(map(is_missing, set(array.tolist()))):
            return next(at for at, value in enumerate(array) if is_missing(value))
    except TypeError:
        raise ValueError(f"{name} holds lists or arrays. Pass one value a case.") from None
    return None


def check_order(given: Mapping[str, Any]) -> None:
    """Refuse pandas columns that hold the same rows in different orders: they have two pairings."""
    indexes = {name: v.index for name, v in given.items() if hasattr(v, "iloc")}
    for (a, first), (b, second) in combinations(indexes.items(), 2):
        if len(first) != len(second) or first.nlevels != second.nlevels or first.equals(second):
            continue
        # Unrelated indexes usually show it in their first few rows.
        if first[:32].isin(second).all() and first.isin(second).all() and second.isin(first).all():
            raise ValueError(
                f"{a} and {b} have the same index in different orders. To pair the rows by index, "
                "call `.sort_index()` on each. "
                "To pair them by position, call `.to_numpy()` on each."
            )


def paired(**given: ArrayLike) -> list[np.ndarray]:
    """Columns of equal length, matched by position."""
    arrays = [column(values, name) for name, values in given.items()]
    if len({len(array) for array in arrays}) > 1:
        lengths = ", ".join(f"{name} has {len(a):,}" for name, a in zip(given, arrays, strict=True))
        raise ValueError(
            f"The lengths differ: {lengths}. Pass one value for each case, from the same rows."
        )
    check_order(given)
    return arrays


def named_columns(models: Any) -> dict[str, Any]:
    """Several models' columns by name, from a dict or any data frame, or from one column alone."""
    if not isinstance(models, Mapping) and not hasattr(type(models), "columns"):
        name = getattr(models, "name", None)
        return {"model" if name in (None, "") else str(name): models}
    names = list(models if isinstance(models, Mapping) else models.columns)
    columns = {str(name): models[name] for name in names}
    if not 0 < len(columns) == len(names):
        raise ValueError("Pass at least one model, and give each a name of its own.")
    check_order(columns)
    return columns


def add_up_to_one(columns: list[np.ndarray]) -> bool:
    """Whether these are one model's probabilities of each class, as predict_proba returns."""
    varied = any(np.ptp(values) for values in columns)
    return varied and np.allclose(np.sum(columns, axis=0), 1, atol=0.0051 * len(columns))


def reject_scores(labels: Any, name: str) -> None:
    """Catch scores that were passed where classes belong."""
    if any(isinstance(label, float | np.floating | Decimal) and label % 1 for label in labels):
        cure = (
            "The true labels come first: are the arguments swapped?"
            if name == "y_true"
            else "Choose a threshold first, and pass `scores >= threshold`."
        )
        raise ValueError(f"{name} holds scores ({listed(labels, 3)}), not classes. {cure}")


def classes_in(labels: np.ndarray, name: str) -> list[Any]:
    """The one or two classes in a column, found without sorting it."""
    is_first = labels == labels[0]
    found = labels[[0, is_first.argmin()]].tolist()
    if is_first.all():
        found.pop()
    elif not (is_first | (labels == found[1])).all():
        found = list(dict.fromkeys(labels.tolist()))
    reject_scores(found, name)
    return found


def positive_class(found: list[Any], positive: Any) -> Any:
    """Which of the classes found counts as positive."""
    if len(found) > 2:
        raise ValueError(
            f"Expected two classes, but found {listed(found)}. Give the truth and the predictions "
            "the same two labels. If these are scores, choose a threshold first; for more than "
            "two classes, use class_report."
        )
    if positive is None:
        if set(found) <= {0, 1} or set(found) <= {-1, 1}:
            return 1
        raise ValueError(
            f"The labels are {listed(found)}. Say which class you are looking for, "
            f"with {' or '.join(f'positive={label!r}' for label in found)}."
        )
    if np.ndim(positive) or (len(found) == 2 and positive not in found):
        raise ValueError(
            f"positive={positive!r} is not among the labels, which are {listed(found)}. "
            "Pass one of those."
        )
    if positive not in found:
        warn(f"Every label is {listed(found)} and none is {positive!r}, so there are no positives.")
    return positive


def labels_and_flags(
    y_true: ArrayLike, y_pred: ArrayLike, positive: Any = None
) -> tuple[np.ndarray, np.ndarray]:
    """Two Boolean arrays: which cases are positive, and which were flagged."""
    truth, predicted = paired(y_true=y_true, y_pred=y_pred)
    found = classes_in(truth, "y_true")
    if predicted.dtype == bool and not set(found) <= {0, 1}:
        # Beside labels such as "fraud" and "ok", True can only mean flagged.
        return truth == positive_class(found, positive), predicted
    if predicted.dtype == bool and truth.dtype != bool and np.isscalar(positive) and positive == 0:
        raise ValueError(
            "With positive=0, True in y_pred could mean flagged or class 1. If it means flagged, "
            "pass `y_true == 0` as the truth and leave out positive."
        )
    found = list(dict.fromkeys(found + classes_in(predicted, "y_pred")))
    positive = positive_class(found, positive)
    return truth == positive, predicted == positive


def numbers(scores: np.ndarray, name: str) -> np.ndarray:
    """A column as numbers. Floats keep their own type, so comparisons stay exact."""
    if scores.dtype.kind in "iuf":
        return scores
    if scores.dtype.kind != "b":
        for at, value in enumerate(scores):
            if not isinstance(value, Real | Decimal | np.bool_) or isinstance(
                value, np.timedelta64
            ):
                raise ValueError(
                    f"{name} must hold numbers, but position {at} holds {listed([value])}. "
                    "Pass the model's scores; convert text with pd.to_numeric."
                )
    return column(scores.astype(float), name)


def nearly_probabilities(scores: np.ndarray) -> np.ndarray:
    """Scores that stray outside 0 to 1 only by rounding, such as 1.0000001, are brought back."""
    stray = max(-scores.min(), scores.max() - 1) if scores.dtype.kind == "f" else 0
    return scores.clip(0, 1) if 0 < stray <= 1e-6 and np.ptp(scores) > 0.1 else scores


def only_zeros_and_ones(scores: np.ndarray) -> bool:
    """Whether these look like a model's decisions rather than its scores."""
    # Real scores give themselves away in the first few rows, which saves reading the rest.
    return all(((part == 0) | (part == 1)).all() for part in (scores[:32], scores))


def labels_and_scores(
    y_true: ArrayLike, y_score: ArrayLike, positive: Any = None, name: str = "y_score"
) -> tuple[np.ndarray, np.ndarray]:
    """A Boolean array that marks the positive cases, and the scores as numbers."""
    truth, scores = paired(**{"y_true": y_true, name: y_score})
    actual = truth == positive_class(classes_in(truth, "y_true"), positive)
    scores = numbers(scores, name)
    if only_zeros_and_ones(scores):
        warn(
            f"{name} holds only 0 and 1, so it looks like predictions, not scores. "
            "Pass predict_proba(X)[:, 1] or decision_function(X) rather than predict(X)."
        )
    return actual, scores


def labels_and_probabilities(
    y_true: ArrayLike, y_score: ArrayLike, positive: Any = None
) -> tuple[np.ndarray, np.ndarray]:
    """As labels_and_scores, for scores that must lie from 0 to 1."""
    actual, scores = labels_and_scores(y_true, y_score, positive)
    if scores.min() < 0 or scores.max() > 1:
        at = int(((scores < 0) | (scores > 1)).argmax())
        raise ValueError(
            f"y_score must hold probabilities from 0 to 1, but position {at} holds {scores[at]}. "
            "Divide percentages by 100; convert log-odds z with 1 / (1 + np.exp(-z))."
        )
    return actual, scores


def number(value: Any, name: str, low: float = -np.inf, high: float = np.inf) -> float:
    """One number from low to high."""
    if not isinstance(value, Real | Decimal) or not low <= float(value) <= high:
        span = (
            "" if low == -np.inf else f" from {low:g} " + ("up" if high > 1e300 else f"to {high:g}")
        )
        raise ValueError(f"{name} must be a number{span}, not {listed([value])}.")
    return float(value)


def amount(value: Any, name: str) -> float:
    """One finite number, 0 or more: a cost or a weight."""
    return number(value, name, 0, float(np.finfo(float).max))


def whole(value: Any, name: str, low: int = 0) -> int:
    """One whole number, `low` or more."""
    if number(value, name, low) % 1 != 0:
        raise ValueError(f"{name} must be a whole number, not {listed([value])}.")
    return int(value)


def confidence(level: Any) -> float:
    """The level of an interval."""
    if not isinstance(level, Real | Decimal) or not 0 < float(level) < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {listed([level])}.")
    return float(level)


def one_of(value: Any, name: str, options: Any) -> str:
    """One name from a list of names."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {listed(list(options), 20)}, not {value!r}.")
    return value
