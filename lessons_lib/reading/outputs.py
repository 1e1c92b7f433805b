"""Turn one model's columns into scores or predictions for the positive class."""

from dataclasses import dataclass

import numpy as np

from lessons_lib.metrics.inputs import listed
from lessons_lib.reading.cells import class_of
from lessons_lib.reading.questions import Options, Reading
from lessons_lib.reading.roles import stem_of, words
from lessons_lib.reading.table import Column
from lessons_lib.reading.truth import Truth, checked_classes, one_is_positive
from lessons_lib.wording import exact, shortest


@dataclass(frozen=True)
class Output:
    """Scores, Boolean flags, or with many classes, their names; and the file's own threshold."""

    values: np.ndarray
    threshold: float | None = None


def holds_classes(column: Column, truth: Truth) -> bool:
    """Whether this is a column of predicted classes, rather than of scores or of anything else."""
    if not (found := column.classes):
        return False
    keys, known = [key for key in found.keys if key], set(truth.classes.keys)
    if column.is_numeric and (len(known) <= 2 or column.role.kind != "class"):
        abstains = column.role[:2] == ("class", True) and len(keys) == 3 and known < set(keys)
        return set(keys) <= known or one_is_positive(keys) or abstains
    in_another_coding = column.role[:2] == ("class", True) and len(keys) <= len(known)
    return bool(known & set(keys)) or in_another_coding


def class_in_name(column: Column, truth: Truth) -> tuple[str, tuple[str, ...]] | None:
    """The class at either end of a name such as `rf_prob_spam`, and the rest of its stem."""
    parts, classes = words(column.name), truth.classes
    spellings = [(words(name), key) for name, key in zip(classes.names, classes.keys, strict=True)]
    spellings += [([part], class_of(part)) for part in parts[-1:] if class_of(part) in classes.keys]
    for own, key in sorted(spellings, key=lambda pair: -len(pair[0])):
        if own and key != "-1" and own in (parts[-len(own) :], parts[: len(own)]):
            rest = parts[: -len(own)] if own == parts[-len(own) :] else parts[len(own) :]
            return key, stem_of(rest)
    stem, initials = stem_of(parts), [name.casefold() for name in classes.names]
    if len(stem) == 1 and stem[0][0] in initials:  # prob_benign, for classes B and M.
        return classes.keys[initials.index(stem[0][0])], ()
    if stem[:1] in (("no",), ("not",), ("non",)) and stem[1:] == truth.column.role.stem:
        return "0", ()
    return None


def class_names(column: Column, truth: Truth) -> np.ndarray:
    """Each row's class, spelt as the truth spells it."""
    found = checked_classes(column)
    spelt = dict(zip(truth.classes.keys, truth.classes.names, strict=True))
    if not set(found.keys) & set(spelt):
        raise ValueError(
            f"Column {column.name!r} has the classes {listed(found.names)}, but the truth has "
            f"{listed(truth.classes.names)}. Write them the same way in both."
        )
    if all(map(str.isdigit, [*found.keys, *spelt])):
        ours, theirs = ({int(key) for key in keys} for keys in (spelt, found.keys))
        if any({n + step for n in theirs} == ours for step in (1, -1)):
            raise ValueError(
                f"Column {column.name!r} counts its classes from {min(theirs)}, but the truth "
                f"counts from {min(ours)}. Write them the same way in both."
            )
    names = list(map(spelt.get, found.keys, found.names))
    return np.array(names, dtype=object)[found.codes]


def flags(column: Column, truth: Truth, reading: Reading) -> np.ndarray:
    """Which rows were predicted to be positive."""
    found, known, given = checked_classes(column), truth.classes.keys, reading.options.flagged
    assert truth.positive is not None
    if len(known) == 2 and len(found.keys) > 2:
        column.refuse(~found.among(*known), "is neither of the two classes")
    if len(found.keys) > 2:
        class_names(column, truth)  # This refuses another coding.
    if len(found.keys) > 2 or set(found.keys) <= {*known, truth.positive}:
        return found.among(truth.positive)
    if truth.positive == "1" and one_is_positive(known) and one_is_positive(found.keys):
        return found.among("1")
    if given is not None and (class_of(given) in found.keys or len(found.keys) == 1):
        return found.among(class_of(given))
    actual = truth.classes.among(truth.positive)
    best = sorted(found.names, key=lambda name: (found.among(class_of(name)) != actual).sum())
    reading.ask(
        f"Column {column.name!r} has {listed(found.names)}, but the truth has "
        f"{listed(truth.classes.names)}. Which of its values means the class that you look for?",
        {name: Options(flagged=name) for name in best},
    )
    return found.among(class_of(best[0]))


def gap(scores: np.ndarray, flagged: np.ndarray) -> tuple[float, float] | None:
    """The room for a threshold that would give these flags, if there is any."""
    low, high = (
        scores.compress(~flagged).max(initial=-np.inf),
        scores.compress(flagged).min(initial=np.inf),
    )
    return (float(low), float(high)) if low <= high else None


def turned(column: Column, reading: Reading) -> np.ndarray:
    scores, name = column.numbers, column.name
    are_shares = scores.min() >= 0 and scores.max() <= 1
    how = "1 minus it" if are_shares else "its negative"
    reading.notes.append(f'"{name}" is higher for the other class, so {how} is used.')
    return (1 - scores).round(15) if are_shares else -scores


def from_confidence(
    scores: Column, predicted: Column, truth: Truth, reading: Reading
) -> Output | None:
    """If the scores say how sure a model is of whichever class it predicted, what they mean."""
    values, classes = scores.numbers, max(len(truth.classes.keys), 2)
    if 100 / classes <= values.min() and 1 < values.max() <= 100:
        values = (values / 100).round(15)
    # It is never below an even share, unless the model's threshold was moved.
    is_high = values.min() >= 1 / classes - 1e-4
    may_be_moved = scores.role.kind == "confidence" or len(values) >= 30
    if values.min() < 0 or values.max() > 1 or not (is_high or may_be_moved):
        return None
    found = checked_classes(predicted)
    if not is_high and any(gap(values, found.among(key)) for key in found.keys):
        return None
    flagged = flags(predicted, truth, reading)
    if classes > 2:  # It says nothing of the classes that were not predicted.
        return Output(flagged) if is_high or scores.role.kind == "confidence" else None
    probability = np.where(flagged, values, (1 - values).round(15))
    # A high threshold looks the same, but it parts the two classes, as chance seldom does.
    if flagged.all() or (gap(values, flagged) and min(flagged.sum(), (~flagged).sum()) >= 10):
        return None
    if not (is_high or scores.role.kind == "confidence" or gap(probability, flagged)):
        return None
    reading.notes.append(
        f'"{scores.name}" is taken as the confidence in the class in "{predicted.name}". '
        "The probability of the positive class is worked out from both."
    )
    return Output(probability)


def with_threshold(
    scores: Column, predicted: Column, truth: Truth, reading: Reading
) -> Output | None:
    """The scores, with the threshold that gives the predicted classes; None if none does."""
    found, values = checked_classes(predicted), scores.numbers
    meant = truth.positive if reading.options.flagged is None else class_of(reading.options.flagged)
    higher = [key for key in found.keys if gap(values, found.among(key))]
    if len(truth.classes.keys) > 2:
        return Output(values)
    if len(found.keys) == 1:
        return Output(values) if ((values >= 0.5) == found.among(str(meant))).all() else None
    if not higher or len(found.keys) > 2:
        return None
    if meant in found.keys and meant not in higher:
        values = turned(scores, reading)
    low, high = gap(values, found.among(meant if meant in found.keys else higher[0])) or (0, 0)
    are_shares = values.min() >= 0 and values.max() <= 1
    if low == high or (are_shares and low < 0.5 <= high):
        return Output(values)
    threshold = 0.0 if low < 0 <= high else shortest(low, high)
    reading.notes.append(
        f'Flagging "{scores.name}" from {exact(threshold)} gives the classes in "{predicted.name}".'
    )
    return Output(values, threshold)
