"""Which column holds the truth, and which of its classes is the positive one."""

from dataclasses import dataclass

import numpy as np

from lessons_lib.metrics.inputs import listed
from lessons_lib.reading import cells
from lessons_lib.reading.cells import BOOLEANS, Classes, class_of, is_number, meaning_of
from lessons_lib.reading.evidence import BEYOND_LUCK, association, gives_exactly, z_score
from lessons_lib.reading.questions import Options, Question, Reading
from lessons_lib.reading.roles import OUTPUTS, words
from lessons_lib.reading.table import Column

REGRESSION = (
    "{!r} holds amounts rather than classes, so this looks like regression. For a report on a "
    "classifier, add a column that gives each row's true class."
)
MANY = 10  # With more values than this, a truth in numbers may hold amounts.
# How surely a name says that this is the truth: `y_true`, `actual_churn`, `label`, `age_class`.
SURE, SURE_WITH_MORE, WEAK, WEAK_WITH_MORE = 4, 3, 2, 1


@dataclass(frozen=True)
class Truth:
    """`positive` is one of the classes' keys, or None when many classes are all reported."""

    column: Column
    classes: Classes
    positive: str | None = None

    @property
    def is_boolean(self) -> bool:
        """Whether its classes need no naming: 0 and 1, or -1 and 1, however they are written."""
        return set(self.classes.keys) <= {"0", "1"} or set(self.classes.keys) <= {"-1", "1"}

    def key_of(self, text: str) -> str:
        """Y means the class Yes, if no class is Y. It means 1 only if the classes are Booleans."""
        key, meant = class_of(text), meaning_of(text)
        alike = [own for own in self.classes.keys if own in BOOLEANS and BOOLEANS[own] == meant]
        is_synonym = key in BOOLEANS and key not in self.classes.keys and len(alike) == 1
        return meant if self.is_boolean else alike[0] if is_synonym else key

    def classes_in(self, column: Column) -> Classes | None:
        """Another column's classes, keyed as the truth's are."""
        return (found := column.spellings) and found.merged(list(map(self.key_of, found.keys)))

    def name_of(self, key: str | None) -> str:
        keys, names, _ = self.classes
        return names[keys.index(key)] if key in keys else str(key)

    @property
    def values(self) -> np.ndarray:
        if self.positive is not None:
            return self.classes.among(self.positive)
        return np.array(self.classes.names, dtype=object)[self.classes.codes]


def rank(column: Column) -> int:
    kind, sure, stem = column.role
    return 0 if kind != "truth" or column.has_fractions else 1 + 2 * sure + (not stem)


def about_amounts(columns: list[Column], truth: Truth) -> list[Column]:
    """True amounts, such as `actual_yield`; and beside a classifier, `predicted_yield` too."""

    def holds_amounts(column: Column) -> bool:
        has_more = not column.classes or len(column.classes.keys) > len(truth.classes.keys)
        return column.is_numeric and has_more and not column.may_be_shares

    sure = [c for c in columns if c.role.sure]
    amounts = [c for c in sure if c.role.kind == "truth" and holds_amounts(c)]
    amounts = [c for c in amounts if not {"score", "scores"} & set(words(c.name))]  # score_true
    outputs = [c for c in sure if c.role.kind in ("class", "probability")]
    if all(map(holds_amounts, outputs)):
        return amounts
    stems = {c.role.stem for c in amounts}
    return amounts + [c for c in outputs if holds_amounts(c) and c.role.stem in stems]


def has_two_classes(column: Column) -> bool:
    """Allowing for a few typing errors."""
    if not (found := column.classes):
        return False
    sizes = np.sort(np.where([bool(key) for key in found.keys], found.sizes, 0))
    return bool(np.count_nonzero(sizes) > 1 and sizes[-2:].sum() >= 0.9 * sizes.sum())


def could_be_truth(column: Column, predicted: list[Classes]) -> bool:
    """Whether its name is plain, or it has the classes that are predicted, or else any two."""
    if rank(column) == WEAK or not (own := column.classes):
        return rank(column) == WEAK
    for found in predicted:
        is_shared = found.among(*own.keys).mean() > 0.5
        if is_shared and (len(found.keys) > 2 or not column.is_numeric):
            return True
    return has_two_classes(column) and min((len(p.keys) for p in predicted), default=0) <= 2


def candidates(columns: list[Column], predicted: list[Classes]) -> list[Column]:
    """The columns that could be the truth. A sure name leaves no room for those with none."""
    if sure := [c for c in columns if rank(c) == SURE]:
        return sure
    found = [c for c in columns if could_be_truth(c, predicted)]
    sure = [c for c in found if rank(c) == SURE_WITH_MORE]
    if [c.role.stem for c in sure] == [("0",), ("1",)]:  # As in true_0 and true_1.
        return sure[1:]
    return [c for c in found if rank(c) >= WEAK or not sure]


def pick_column(columns: list[Column], outputs: list[Column]) -> Column:
    """A sure name decides. Anything less must be the only choice, or be borne out by the rows."""
    free = [c for c in columns if c.role.kind in ("", "truth") or c.role[:2] == ("class", False)]
    predicted = [c.classes for c in outputs if c.role.kind == "class" and c.classes]
    # Beside scores alone, `label` may be the prediction, so its classes count as predicted.
    weak = [c.classes for c in free if rank(c) == WEAK and c.classes and outputs and not predicted]
    found = candidates(free, predicted or [own for own in weak if len(own.keys) > 2])
    if len(found) == 1 and rank(found[0]) >= WEAK:
        return found[0]
    others = [c for c in free if c not in found]
    amounts = [
        c for c in others if c.role.kind == "truth" and c.is_numeric and (c.role.sure or not found)
    ]
    if not found and amounts:
        raise ValueError(REGRESSION.format(amounts[0].name))
    found = found or [c for c in free if c.classes and len(set(c.top)) < max(len(c.top), 3)]
    if not found:
        raise ValueError(
            "There seems to be no column of true classes among "
            f"{listed([c.name for c in columns], 12)}. Add the truth beside the predictions."
        )
    outputs = [c for c in outputs if c not in found] or [c for c in others if c.is_numeric]
    # A column that the outputs give exactly may be the model's decisions, and is then evidence.
    exact = [
        c
        for c in found
        if c.classes
        and any(gives_exactly(c.classes, o, bool(weak) and 0 < rank(c) <= WEAK) for o in outputs)
    ]
    most = max(2, len(outputs), *(len(p.keys) for p in predicted + weak))
    stems = {output.role.stem for output in outputs} - {()}

    def naming(column: Column) -> int:  # `fake`, beside `predicted_fake`, is as good as `label`.
        return max(rank(column), WEAK * (column.role.stem in stems))

    def fit(column: Column) -> float:
        if not (own := column.classes) or len(own.keys) > most:
            return -1  # The outputs cannot be about so many classes.
        return max((association(own, o) for o in outputs + exact if o is not column), default=0)

    # A weak model may never predict some classes, but the truth has all those that it does.
    covering = [
        c for c in found if c.classes and any({*p.keys} <= {*c.classes.keys} for p in predicted)
    ]

    def is_ruled_out(column: Column) -> bool:
        return fit(column) < 0 and covering != [column]

    # A model follows its own features too, so a close fit never puts one ahead of a named column.
    found.sort(
        key=lambda c: (
            c in exact,
            is_ruled_out(c),
            naming(c) < WEAK,
            fit(c) <= BEYOND_LUCK,
            -naming(c),
            -fit(c),
        )
    )
    best, *rivals = found
    is_borne_out = best not in exact and fit(best) > BEYOND_LUCK
    if naming(best) >= WEAK:
        is_clear = not rivals or (is_borne_out and naming(best) > max(map(naming, rivals)))
    else:  # Values alone. Beside other features, this may be only one more.
        is_clear = not (rivals or amounts) and (is_borne_out or set(others) <= set(outputs))
    if is_clear and not best.is_unnamed:
        return best
    doubt = f"{best.name!r} may be a model's decisions, beside these scores." * (best in exact)
    if amounts and not naming(best):
        doubt = f"{amounts[0].name!r} is named like the truth, but holds amounts, not classes."
    why = "".join(f"The header gives no name to {c.name}. " for c in found if c.is_unnamed)
    answers = {column.name: Options(label=column.name) for column in found}
    text = f"{why}Which column holds the true classes, if any does?"
    raise Question(text, answers, "Truth", True, doubt)


def checked_classes(column: Column) -> Classes:
    """The truth's classes, with none missing, and no stray header or total among them."""
    if (found := column.classes) is None:
        if column.has_fractions:
            raise ValueError(REGRESSION.format(column.name))
        if cells.classes([text for text in column.texts if not is_number(text)]) is not None:
            wrong = [is_number(text) and cells.number(text.strip()) % 1 for text in column.texts]
            column.refuse(wrong, "is a fraction, as in regression, and not a class")
        raise ValueError(f"Column {column.name!r} has too many different values to hold classes.")
    column.refuse(found.among(""), "means missing")
    if len(found.keys) > 2:
        column.refuse(
            found.among(class_of(column.name)) & bool(column.role.kind), "repeats the header"
        )
        text = [key for key in found.keys if not is_number(key)]
        if len(text) == 1 and found.among(*text).sum() <= max(1, len(found.codes) / 100):
            column.refuse(found.among(*text), "is not a number, though the other classes are")
        if not text and found.sizes[found.codes[-1]] == 1:
            values = np.array(found.keys, dtype=float)[found.codes]
            if values[-1] == values[:-1].sum() > values[:-1].max() + 1:
                column.refuse(found.codes == found.codes[-1], "is the total of the rows above")
    return found


def check_labelled(truth: Truth, others: list[Column], reading: Reading) -> None:
    """A placeholder such as -1 is a class only if some model can predict it."""
    keys, name = truth.classes.keys, truth.column.name
    if len(keys) > 1 and not any(key.startswith("-") for key in keys):
        return
    predicted = {key for c in others if (found := truth.classes_in(c)) for key in found.keys}
    if sum(c.may_be_shares and c.has_fractions for c in others) == len(keys) > 2:
        return
    marks = {key for key in keys if key.startswith("-") and is_number(key)} - predicted
    is_strange = keys[0] not in {"0", "1", *predicted} and reading.options.positive is None
    if len(keys) == 1 and (marks or is_strange):
        raise ValueError(
            f"Every row of {name!r} has {truth.classes.names[0]!r}, which no model predicts. The "
            "rows seem to have no labels, or only one class. Test on labelled rows of each class."
        )
    if len(marks) == 1 and len(keys) > 2 and name not in reading.used:
        kept = {"only the other rows": set(keys) - marks, "all of them: it is a class": set(keys)}
        if set(keys) == {"-1", "0", "1"}:  # Sentiment is often written so.
            kept = dict(reversed(kept.items()))
        raise Question(
            f"{min(marks)} in {name!r} may mean that a row has no label. Which rows should count?",
            {k: Options(where=tuple(f"{name}={v}" for v in sorted(kept[k]))) for k in kept},
        )


def which_class(truth: Truth, scores: list[Column], why: str = "") -> Question:
    """The best guess is the class with which the scores rise, or else the rarest."""
    found = truth.classes
    rises = [
        min((z_score(found.among(k), c.numbers) for c in scores), default=0) for k in found.keys
    ]
    order = np.lexsort((found.sizes, -np.where(np.greater(rises, BEYOND_LUCK), rises, 0)))
    answers = {found.names[at]: Options(positive=found.names[at]) for at in order}
    text = f"{why}Which class of {truth.column.name!r} are you looking for?"
    return Question(text, answers, "Positive", needs_evidence=len(found.keys) > 2)


def read_truth(
    columns: list[Column], label: Column | None, named: list[Column], reading: Reading
) -> Truth:
    """`label` and `named` are the columns that the caller gave for the truth and the models."""
    outputs = [c for c in columns if c.role.kind in OUTPUTS and (c.is_numeric or c.role.sure)]
    outputs = named or [c for c in outputs[:12] if c.is_numeric or c.classes]
    column = label or pick_column([c for c in columns if c not in named], outputs)
    truth, given = Truth(column, checked_classes(column)), reading.options.positive
    reading.label = column.name
    check_labelled(truth, [c for c in columns if c is not column], reading)
    if given is None and not truth.is_boolean and len(truth.classes.keys) > 2:
        return truth
    key = "1" if given is None else truth.key_of("−" if given.strip() == "-" else given)
    if (key == "1" and truth.is_boolean) or (given is not None and key in truth.classes.keys):
        return Truth(column, truth.classes, key)
    # Beside predicted classes, scores are turned to suit whichever class is positive.
    has_classes = any(c.role.kind == "class" and c.classes for c in outputs)
    scores = [c for c in outputs if c.has_fractions and not has_classes]
    raise which_class(
        truth, scores, "" if given is None else f"{given!r} is not among the classes. "
    )
