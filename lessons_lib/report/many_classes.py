"""A report on three or more classes: accuracy, then each class, so that none can hide."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, repeat
from typing import Any

import numpy as np

from lessons_lib.metrics.areas import Comparison
from lessons_lib.metrics.breakdowns import AVERAGES, BY_CLASS, against_the_rest, class_metrics
from lessons_lib.metrics.catalogue import METRICS
from lessons_lib.metrics.chance import compare_accuracy
from lessons_lib.metrics.intervals import Interval, count_ends, proportion_interval
from lessons_lib.predictions import Output, Predictions
from lessons_lib.report.blocks import Block, explained, span
from lessons_lib.report.comparing import Pair
from lessons_lib.report.findings import FEW
from lessons_lib.report.results import LEVEL, trusted
from lessons_lib.wording import counted, percent

MOST_IN_A_MATRIX = 30  # Classes. Beyond that, only the JSON holds it.
UNLISTED = "(no class)"
AVERAGED = {
    "macro": "macro: each class counts equally",
    "weighted": "weighted: by each class's rows",
    "micro": "micro: all rows pooled, as in accuracy",
}


@dataclass(frozen=True)
class Classifier:
    """One model's results. The matrix has a last column for answers that are no class."""

    name: str
    right: np.ndarray
    matrix: np.ndarray
    accuracy: Interval
    each: dict[str, list[Interval]]
    averages: dict[str, dict[str, float]]

    @property
    def weakest(self) -> int:
        """The class with the lowest recall; among equals, the lowest F1."""
        recall, f1 = ([found.estimate for found in self.each[name]] for name in ("recall", "f1"))
        return int(np.lexsort((f1, recall))[0])


def with_span(metric: str, found: Interval) -> str:
    ends = span(metric, found).replace(" ", "\N{NO-BREAK SPACE}")
    return percent(found.estimate) + (ends and f" ({ends})")


class ManyClasses:
    def __init__(self, given: Predictions) -> None:
        self.given = given
        self.places = {label: at for at, label in enumerate(sorted(set(given.truth.tolist())))}
        self.classes, self.actual = list(map(str, self.places)), self.coded(given.truth)
        self.sizes = np.bincount(self.actual)
        self.commonest = self.classes[self.sizes.argmax()]
        self.baseline = float(self.sizes.max() / self.sizes.sum())
        self.models = list(map(self.measure, given.models))

    def coded(self, labels: np.ndarray) -> np.ndarray:
        return np.fromiter(map(self.places.get, labels.tolist(), repeat(len(self.places))), np.intp)

    def measure(self, output: Output) -> Classifier:
        predicted, size = self.coded(output.values), len(self.classes) + 1
        matrix = np.bincount(size * self.actual + predicted, minlength=size**2).reshape(size, size)
        counts, each = against_the_rest(matrix), {}
        for metric in BY_CLASS:
            found = np.column_stack([getattr(counts, metric), *count_ends(counts, metric)])[:-1]
            each[metric] = [trusted(self.given, Interval(*row)) for row in found.tolist()]
        table = class_metrics(matrix)
        means = [table[: size - 1].mean(axis=0), *table[-2:]]  # Macro is over true classes only.
        averages = {
            average: dict(zip(BY_CLASS, row.tolist(), strict=True))
            for average, row in zip(AVERAGES, means, strict=True)
        }
        accuracy = trusted(self.given, proportion_interval(int(matrix.trace()), len(predicted)))
        return Classifier(
            output.name, predicted == self.actual, matrix[:-1], accuracy, each, averages
        )

    def pairs(self) -> Iterator[Pair]:
        """Accuracy is tested. Macro F1 is not, but a winner must not be behind in it."""
        for a, b in combinations(self.models, 2):
            macro = a.averages["macro"]["f1"] - b.averages["macro"]["f1"]
            gaps = {
                "accuracy": compare_accuracy(a.right, b.right, LEVEL),
                "macro_f1": Comparison(macro, math.nan, math.nan, math.nan),
            }
            yield Pair(a.name, b.name, gaps)

    def about_the_data(self) -> Iterator[str]:
        yield (
            f"There are {counted(len(self.actual), 'row')} in {len(self.classes):,} classes. "
            f'With no model, always saying "{self.commonest}" would be {percent(self.baseline)} '
            "accurate."
        )
        if few := int((self.sizes < FEW).sum()):
            yield (
                f"{counted(few, 'class has', 'classes have')} fewer than {FEW} rows. The results "
                "for so small a class could be quite different on other rows."
            )

    def in_people(self, model: Classifier) -> str:
        weakest, rows = model.weakest, counted(len(self.actual), "row")
        said = f'"{model.name}" is right on {model.right.sum():,} of {rows}.'
        row = model.matrix[weakest]
        if row[weakest] == row.sum():
            return said
        mistake = int(np.where(np.arange(len(row)) == weakest, 0, row).argmax())
        taken = f'takes {row[mistake]:,} for "{[*self.classes, UNLISTED][mistake]}"'
        return (
            f'{said} Its weakest class by recall is "{self.classes[weakest]}": it finds '
            f"{row[weakest]:,} of {row.sum():,}, and {taken}."
        )

    def findings(self, model: Classifier) -> list[str]:
        said = []
        if model.accuracy.estimate <= self.baseline:
            said.append(f'Its accuracy is no better than always saying "{self.commonest}".')
        never = [f'"{self.classes[k]}"' for k in np.flatnonzero(model.matrix.sum(axis=0)[:-1] == 0)]
        if never:
            some = ", ".join(never[:6]) + (" and others" if never[6:] else "")
            said.append(f"It never predicts {some}, so precision is undefined there.")
        return said

    def side_by_side(self) -> list[list[str]]:
        models, p = self.models, self.baseline
        macro = [*(m.averages["macro"]["f1"] for m in models), 2 * p / (1 + p) / len(self.classes)]
        lowest = [*(model.each["recall"][model.weakest].estimate for model in models), 0]
        return [
            ["", *(model.name for model in models), f'no model (always "{self.commonest}")'],
            [explained("accuracy"), *(percent(m.accuracy.estimate) for m in models), percent(p)],
            [explained("macro_f1"), *map(percent, macro)],
            ["lowest recall: the weakest class's rows that are found", *map(percent, lowest)],
        ]

    def blocks(self, model: Classifier, said: list[str]) -> Iterator[Block]:
        known = "" if self.given.ids else " Each range is a 95% interval."
        yield Block("text", f"Accuracy is {with_span('accuracy', model.accuracy)}.{known}")
        if len(self.classes) <= MOST_IN_A_MATRIX:
            rows = [["actual ↓ predicted →", *self.classes, UNLISTED]]
            for name, counts in zip(self.classes, model.matrix, strict=True):
                rows.append([name, *(f"{n:,}" for n in counts)])
            yield Block("table", rows if model.matrix[:, -1].any() else [row[:-1] for row in rows])
        yield Block(
            "text",
            "For each class, precision is the share of its predictions that are right, and recall "
            "is the share of its rows that are found. F1 puts the two in one number.",
        )
        rows = [["class", "rows", *(METRICS[metric].title for metric in BY_CLASS)]]
        for k, name in enumerate(self.classes):
            found = (with_span(metric, model.each[metric][k]) for metric in BY_CLASS)
            rows.append([name, f"{self.sizes[k]:,}", *found])
        rows += [[AVERAGED[k], "", *map(percent, v.values())] for k, v in model.averages.items()]
        yield Block("table", rows)
        yield Block("list", said)

    def curves(self) -> list[Block]:
        return []

    def as_dict(self) -> dict[str, Any]:
        return {"classes": self.classes, "baselines": {"accuracy": self.baseline}}

    def model_dict(self, model: Classifier) -> dict[str, Any]:
        by_class = {}
        for k, name in enumerate(self.classes):
            answers = zip([*self.classes, UNLISTED], model.matrix[k].tolist(), strict=True)
            by_class[name] = {
                "support": int(self.sizes[k]),
                **{metric: vars(model.each[metric][k]) for metric in BY_CLASS},
                "predicted_as": {answer: n for answer, n in answers if n},
            }
        return {
            "kind": "predictions",
            "accuracy": vars(model.accuracy),
            "classes": by_class,
            "averages": model.averages,
            "weakest_class": self.classes[model.weakest],
        }
