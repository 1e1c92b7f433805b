"""What the rows show: whether a column's values follow some classes, or merely repeat them."""

import numpy as np

from lessons_lib.reading.cells import Classes
from lessons_lib.reading.table import Column

BEYOND_LUCK = 1.96  # Standard errors: the usual 5% test.


def z_score(marked: np.ndarray, values: np.ndarray) -> float:
    """How far the values rise on the marked rows, in standard errors. Guessing gives about 0."""
    if not (marked.any() and not marked.all() and (values != values[0]).any()):
        return 0
    return float(np.corrcoef(marked, values)[0, 1] * np.sqrt(len(marked)))


def commonest(found: Classes) -> str:
    return found.keys[found.sizes.argmax()]


def association(found: Classes, output: Column) -> float:
    """How closely a column follows these classes, in either direction, as a z-score."""
    key, own = commonest(found), output.classes
    if own and (len(own.keys) <= 2 or not output.is_numeric or output.role.kind == "class"):
        return abs(z_score(found.among(key), own.among(key if key in own.keys else commonest(own))))
    try:
        return abs(z_score(found.among(key), output.numbers))
    except ValueError:  # If this column is used, its fault is reported then.
        return 0


def gap(scores: np.ndarray, flagged: np.ndarray) -> tuple[float, float] | None:
    """The room for a threshold that would give these flags, if there is any."""
    low = scores.compress(~flagged).max(initial=-np.inf)
    high = scores.compress(flagged).min(initial=np.inf)
    return (float(low), float(high)) if low <= high else None


def gives_exactly(found: Classes, output: Column, as_confidences: bool) -> bool:
    """Whether the classes can be worked out from the output, as a model's decisions can."""
    marked = found.among(commonest(found))
    if not output.has_fractions:
        return association(found, output) > len(marked) ** 0.5 - 1e-6
    if marked.all() or not association(found, output):
        return False
    scores = output.numbers
    # Confidences in the predicted class never overlap, once one class's are taken from the whole.
    whole = 1 if scores.max() <= 1 else 100
    are_confidences = scores[marked].min() + scores[~marked].min() >= whole >= scores.max()
    if len(found.keys) > 2:  # A confidence is never below an even share.
        are_confidences = scores.min() >= whole / len(found.keys)
    return bool((as_confidences and are_confidences) or gap(scores, marked) or gap(scores, ~marked))
