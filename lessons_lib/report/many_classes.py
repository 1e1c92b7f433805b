"""A report on three or more classes: accuracy, then each class, so that none can hide."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from lessons_lib.metrics.areas import UNSEEN, Comparison, normal
from lessons_lib.metrics.breakdowns import (
    AVERAGES,
    BY_CLASS,
    against_the_rest,
    class_counts,
    class_metrics,
)
from lessons_lib.metrics.catalogue import METRICS
from lessons_lib.metrics.intervals import Interval, count_ends, proportion_interval
from lessons_lib.report.blocks import Block, assumptions, explained, span, title
from lessons_lib.report.comparing import Contest, Pair
from lessons_lib.report.findings import FEW, about_repeats
from lessons_lib.report.results import LEVEL, Setting
from lessons_lib.wording import counted, percent

MOST_IN_A_MATRIX = 30  # Classes. Beyond that, only the JSON holds it.
NO_BREAK = "\N{NO-BREAK SPACE}"
AVERAGED = {
    "macro": "macro: each class counts equally",
    "weighted": "weighted: by each class's rows",
    "micro": "micro: all rows pooled, as in accuracy",
}


@dataclass(frozen=True)
class Classifier:
    """One model's results. Its `classes` are those that occur or that it predicts."""

    name: str
    right: np.ndarray
    classes: list[str]
    matrix: np.ndarray
    accuracy: Interval
    each: dict[str, list[Interval]]
    averages: dict[str, dict[str, float]]

    @property
    def weakest(self) -> int:
        """The class with the lowest recall; among equals, the lowest F1."""
        recall, f1 = ([found.estimate for found in self.each[name]] for name in ("recall", "f1"))
        return int(np.lexsort((f1, recall))[0])  # An undefined recall sorts last.


def measure(truth: np.ndarray, name: str, predicted: np.ndarray, setting: Setting) -> Classifier:
    classes, matrix = class_counts(truth, predicted)
    counts, each = against_the_rest(matrix), {}
    for metric in BY_CLASS:
        found = np.column_stack([getattr(counts, metric), *count_ends(counts, metric)]).tolist()
        each[metric] = [setting.trusted(Interval(*row)) for row in found]
    means = zip(AVERAGES, class_metrics(matrix)[len(classes) :].tolist(), strict=True)
    averages = {average: dict(zip(BY_CLASS, row, strict=True)) for average, row in means}
    accuracy = setting.trusted(proportion_interval(matrix.trace(), len(truth)))
    names = list(map(str, classes))
    return Classifier(name, truth == predicted, names, matrix, accuracy, each, averages)


def pair_of(a: Classifier, b: Classifier) -> Pair:
    """Accuracy is tested. Macro F1 is not, but a winner must not be behind in it."""
    gains, rows = a.right.astype(float) - b.right, len(a.right)
    accuracy = normal(float(gains.mean()), gains.var(ddof=1) / rows + UNSEEN / rows**2, LEVEL)
    macro = a.averages["macro"]["f1"] - b.averages["macro"]["f1"]
    gaps = {"accuracy": accuracy, "macro_f1": Comparison(macro, math.nan, math.nan, math.nan)}
    return Pair(a.name, b.name, gaps)


def commonest(model: Classifier) -> tuple[str, float]:
    """The largest class, and the accuracy of always predicting it."""
    sizes = model.matrix.sum(axis=1)
    return model.classes[sizes.argmax()], float(sizes.max() / sizes.sum())


def about_the_data(model: Classifier, setting: Setting) -> Iterator[str]:
    sizes, (largest, baseline) = model.matrix.sum(axis=1), commonest(model)
    yield (
        f"There are {counted(len(model.right), 'row')} in {np.count_nonzero(sizes):,} classes. "
        f'With no model, always saying "{largest}" would be {percent(baseline)} accurate.'
    )
    yield from about_repeats(setting, len(model.right))
    if few := int(((sizes > 0) & (sizes < FEW)).sum()):
        yield (
            f"{counted(few, 'class has', 'classes have')} fewer than {FEW} rows. The results for "
            "so small a class could be quite different on other rows."
        )
    yield from setting.notes


def in_people(model: Classifier) -> str:
    at, rows = model.weakest, len(model.right)
    said = f'"{model.name}" is right on {model.matrix.trace():,} of {counted(rows, "row")}.'
    row = model.matrix[at]
    if row[at] == row.sum():
        return said
    mistake = int(np.where(np.arange(len(row)) == at, 0, row).argmax())
    return (
        f'{said} Its weakest class is "{model.classes[at]}": it finds {row[at]:,} of '
        f'{row.sum():,}, and takes {row[mistake]:,} for "{model.classes[mistake]}".'
    )


def about_a_model(model: Classifier) -> Iterator[str]:
    (largest, baseline), matrix = commonest(model), model.matrix
    if model.accuracy.estimate <= baseline:
        yield f'Its accuracy is no better than always saying "{largest}".'
    for counts, fault in (
        (matrix.sum(axis=0), "It never predicts {}, so precision is undefined there."),
        (matrix.sum(axis=1), "It predicts {}, which no row is, so recall is undefined there."),
    ):
        if names := [f'"{n}"' for n, count in zip(model.classes, counts, strict=True) if not count]:
            yield fault.format(", ".join(names[:6]) + (" and others" if names[6:] else ""))


def with_span(metric: str, found: Interval) -> str:
    ends = span(metric, found)
    return percent(found.estimate) + (ends and f" ({ends.replace(' ', NO_BREAK)})")


def model_blocks(model: Classifier) -> Iterator[Block]:
    yield Block("heading", f'Model "{model.name}"')
    known = " Each range is a 95% interval." * (not math.isnan(model.accuracy.low))
    yield Block("text", f"Accuracy is {with_span('accuracy', model.accuracy)}.{known}")
    if len(model.classes) <= MOST_IN_A_MATRIX:
        cells = (
            [name, *(f"{n:,}" for n in row)]
            for name, row in zip(model.classes, model.matrix, strict=True)
        )
        yield Block("table", [["actual ↓ predicted →", *model.classes], *cells])
    yield Block(
        "text",
        "For each class, precision is the share of its predictions that are right, and recall is "
        "the share of its rows that are found. F1 puts the two in one number.",
    )
    rows = [["class", "rows", *(METRICS[metric].title for metric in BY_CLASS)]]
    for at, name in enumerate(model.classes):
        found = (with_span(metric, model.each[metric][at]) for metric in BY_CLASS)
        rows.append([name, f"{model.matrix[at].sum():,}", *found])
    rows += [
        [AVERAGED[k], "", *map(percent, found.values())] for k, found in model.averages.items()
    ]
    yield Block("table", rows)
    if said := list(about_a_model(model)):
        yield Block("list", said)


def outline(models: list[Classifier], contest: Contest, setting: Setting) -> Iterator[Block]:
    (first, *cautions), (largest, p) = about_the_data(models[0], setting), commonest(models[0])
    yield title(setting)
    yield Block("text", f'The truth is in "{setting.label}". {first}')
    answer = [contest.headline([model.name for model in models])] if len(models) > 1 else []
    yield Block("list", answer + [in_people(model) for model in models if len(models) <= 3])
    idle_f1 = 2 * p / (1 + p) / np.count_nonzero(models[0].matrix.sum(axis=1))
    macro = [*(model.averages["macro"]["f1"] for model in models), idle_f1]
    lowest = [*(model.each["recall"][model.weakest].estimate for model in models), 0]
    yield Block(
        "table",
        [
            ["", *(model.name for model in models), f'no model (always "{largest}")'],
            [explained("accuracy"), *(percent(m.accuracy.estimate) for m in models), percent(p)],
            [explained("macro_f1"), *map(percent, macro)],
            ["lowest recall: the weakest class's rows that are found", *map(percent, lowest)],
        ],
    )
    if cautions:
        yield Block("list", cautions)
    for model in models:
        yield from model_blocks(model)
    if len(models) > 1:
        yield Block("heading", "The models compared, on the same rows")
        yield Block("list", list(contest.sentences()))
    yield from assumptions()


def model_dict(model: Classifier) -> dict[str, Any]:
    by_class = {
        name: {"support": int(model.matrix[at].sum())}
        | {metric: vars(model.each[metric][at]) for metric in BY_CLASS}
        | {
            "predicted_as": {
                c: n for c, n in zip(model.classes, model.matrix[at].tolist(), strict=True) if n
            }
        }
        for at, name in enumerate(model.classes)
    }
    return {
        "kind": "predictions",
        "accuracy": vars(model.accuracy),
        "classes": by_class,
        "averages": model.averages,
        "weakest_class": model.classes[model.weakest],
        "findings": [in_people(model), *about_a_model(model)],
    }


def assess(
    truth: np.ndarray, columns: dict[str, np.ndarray], setting: Setting
) -> tuple[list[Block], dict[str, Any]]:
    models = [measure(truth, name, predicted, setting) for name, predicted in columns.items()]
    contest, first = Contest([pair_of(*two) for two in combinations(models, 2)], setting), models[0]
    return list(outline(models, contest, setting)), {
        "rows": len(truth),
        "label": setting.label,
        "classes": [
            name for name, row in zip(first.classes, first.matrix, strict=True) if row.any()
        ],
        "baselines": {"accuracy": commonest(first)[1]},
        "findings": list(about_the_data(first, setting)),
        "models": {model.name: model_dict(model) for model in models},
        "comparisons": contest.as_list(),
    }
