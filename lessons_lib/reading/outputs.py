"""Turn one model's columns into scores or predictions for the positive class."""

from dataclasses import replace

import numpy as np

from lessons_lib.metrics.inputs import listed
from lessons_lib.predictions import Output, from_answers
from lessons_lib.reading.cells import Classes, is_number
from lessons_lib.reading.evidence import gap
from lessons_lib.reading.questions import Options, Question, Reading
from lessons_lib.reading.table import Column
from lessons_lib.reading.truth import MANY, REGRESSION, Truth
from lessons_lib.wording import exact, shortest


def holds_classes(column: Column, truth: Truth) -> bool:
    """Whether this is a column of predicted classes, rather than of scores or of anything else."""
    if not (found := truth.classes_in(column)):
        return False
    keys, known = {*found.keys} - {""}, {*truth.classes.keys}
    is_sure = column.role[:2] == ("class", True)
    # A model may give a class that no row is of. It shows by beating any one fixed answer.
    has_a_name = column.role.kind in ("truth", "model's name")
    may_be_a_model = column.is_numeric and len(known) > 2 and has_a_name
    if may_be_a_model and (found.rows == truth.classes.rows).sum() > truth.classes.sizes.max():
        return True
    if column.is_numeric and (len(known) == 2 or column.role.kind != "class"):
        abstains = is_sure and known < keys and len(set(filter(is_number, keys))) <= 3
        return keys <= known or keys <= {"0", "1"} or keys <= {"-1", "1"} or abstains
    return bool(known & keys) or (is_sure and (len(keys) <= len(known) or not column.is_numeric))


def answers_in(column: Column, truth: Truth) -> Classes:
    found = truth.classes_in(column)
    assert found
    column.refuse(found.among(""), "means missing")
    return found


def read_classes(column: Column, truth: Truth, reading: Reading) -> Output:
    """A column of predicted classes: as flags, or with many classes, spelt as the truth is."""
    found, known = answers_in(column, truth), [*truth.classes.keys]
    if len(known) == 1:  # The other class is no less a class for having no rows.
        known += [key for key in ("0", "1") if truth.is_boolean] or found.keys
    others = [key for key in found.keys if key not in known]
    # "not spam" beside "spam" may be the other class, but "unsure" beside "yes" is no class.
    abstains = (
        truth.is_boolean and len(others) < len(found.keys) and not any(map(is_number, others))
    )
    is_recoded = others and (reading.options.flagged or not abstains)
    if is_recoded and max(len(found.keys), len(truth.classes.keys)) <= 2:
        return Output(column.name, recoded(column, truth, reading))
    if len(truth.classes.keys) == 2:  # A third number may be a rating, which is no mistake.
        column.refuse(found.among(*filter(str.isdigit, others)), "is neither of the two classes")
    if (
        len(known) > min(MANY, len(found.codes) / 2)
        and truth.column.is_numeric
        and found.among(*known).mean() < 0.5
    ):
        raise ValueError(REGRESSION.format(truth.column.name))
    names = [truth.name_of(k) if k in known else n for k, n in zip(*found[:2], strict=True)]
    classes = dict.fromkeys(map(truth.name_of, known))
    positive = truth.positive and truth.name_of(truth.positive)
    return from_answers(
        column.name, np.array(names, object)[found.codes], classes, truth.values, positive
    )


def recoded(column: Column, truth: Truth, reading: Reading) -> np.ndarray:
    """The flags, from two classes that are not written as the truth's are."""
    found, given = answers_in(column, truth), reading.options.flagged
    if truth.positive == "1" and truth.is_boolean and set(found.keys) <= {"-1", "0", "1"}:
        return found.among("1")
    if given is not None and (truth.key_of(given) in found.keys or len(found.keys) == 1):
        return found.among(truth.key_of(given))
    best = sorted(found.names, key=lambda n: (found.among(truth.key_of(n)) != truth.values).sum())
    raise Question(
        f"Column {column.name!r} has {listed(found.names)}, but the truth has "
        f"{listed(truth.classes.names)}. Which of them means {truth.name_of(truth.positive)!r}?",
        {name: Options(flagged=name) for name in best},
    )


def turned(scores: Output, reading: Reading) -> Output:
    values = scores.values
    are_shares = values.min() >= 0 and values.max() <= 1
    how = "1 minus it" if are_shares else "its negative"
    reading.notes.append(f'"{scores.name}" is higher for the other class, so {how} is used.')
    return Output(scores.name, (1 - values).round(15) if are_shares else -values, is_turned=True)


def from_confidence(
    scores: Column, predicted: Column, truth: Truth, reading: Reading
) -> Output | None:
    """If the scores say how sure a model is of whichever class it predicted, what they mean."""
    values, classes = scores.numbers, max(len(truth.classes.keys), 2)
    if 100 / classes <= values.min() and 1 < values.max() <= 100:
        values = (values / 100).round(15)
    # It is never below an even share, unless the model's threshold was moved.
    is_high, is_named = values.min() >= 1 / classes - 1e-4, scores.role.kind == "confidence"
    if values.min() < 0 or values.max() > 1 or not (is_high or is_named or len(values) >= 30):
        return None
    found = answers_in(predicted, truth)
    if not is_high and any(gap(values, found.among(key)) for key in found.keys):
        return None
    decisions = read_classes(predicted, truth, reading)
    if classes > 2 or decisions.unlisted:  # It says nothing of the classes that were not predicted.
        return decisions if is_high or is_named else None
    flagged = decisions.values
    probability = np.where(flagged, values, (1 - values).round(15))
    # A high threshold looks the same, but it parts the two classes, as chance seldom does.
    if flagged.all() or (gap(values, flagged) and min(flagged.sum(), (~flagged).sum()) >= 10):
        return None
    if not (is_high or is_named or gap(probability, flagged)):
        return None
    reading.notes.append(
        f'"{scores.name}" is taken as the confidence in the class in "{predicted.name}". '
        "The probability of the positive class is worked out from both."
    )
    return Output(scores.name, probability, is_turned=True)


def with_threshold(
    scores: Output, predicted: Column, truth: Truth, reading: Reading
) -> Output | None:
    """The scores, with the threshold that gives the predicted classes; None if none does."""
    found, given = answers_in(predicted, truth), reading.options.flagged
    meant = str(truth.positive) if given is None else truth.key_of(given)
    if len(truth.classes.keys) > 2:
        return scores
    if len(found.keys) == 1:
        return scores if ((scores.values >= 0.5) == found.among(meant)).all() else None
    higher = [key for key in found.keys if gap(scores.values, found.among(key))]
    if not higher or len(found.keys) > 2:
        return None
    if meant in found.keys and meant not in higher:
        scores = turned(scores, reading)
    values = scores.values
    low, high = gap(values, found.among(meant if meant in found.keys else higher[0])) or (0, 0)
    if low == high or (values.min() >= 0 and values.max() <= 1 and low < 0.5 <= high):
        return scores
    threshold = 0.0 if low < 0 <= high else shortest(low, high)
    reading.notes.append(
        f'Flagging "{scores.name}" from {exact(threshold)} gives the classes in "{predicted.name}".'
    )
    return replace(scores, threshold=threshold)
