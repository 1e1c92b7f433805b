"""What a report says, in order. The terminal, the notebook and the page all show this."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from lessons_lib import plots
from lessons_lib.explorers.threshold import threshold_scene
from lessons_lib.metrics.catalogue import METRICS
from lessons_lib.metrics.intervals import Interval
from lessons_lib.report import findings
from lessons_lib.report.results import Model, Results


@dataclass(frozen=True)
class Block:
    """A "title", "heading" or "text"; a "list" of texts; a "table" of rows; or a "figure".

    A figure is a function that makes a Picture or a Scene, so that a terminal never pays for it.
    """

    kind: str
    content: Any


def metric_row(metric: str, interval: Interval, baseline: float | None) -> list[str]:
    write: Callable[[float], str] = METRICS[metric].write
    span = "" if math.isnan(interval.low) else f"{write(interval.low)} to {write(interval.high)}"
    return [
        METRICS[metric].title,
        write(interval.estimate),
        span,
        "" if baseline is None else write(baseline),
    ]


def model_blocks(results: Results, model: Model) -> Iterator[Block]:
    yield Block("heading", f'Model "{model.name}"')
    yield Block("text", findings.about_the_threshold(results, model))
    if counts := model.counts:
        matrix = [
            ["actual class", "flagged", "not flagged"],
            [results.classes[0], f"{counts.tp:,} found (TP)", f"{counts.fn:,} missed (FN)"],
            [results.classes[1], f"{counts.fp:,} false (FP)", f"{counts.tn:,} cleared (TN)"],
        ]
        yield Block("table", matrix)
    rows = [metric_row(k, value, results.baselines.get(k)) for k, value in model.metrics.items()]
    yield Block("table", [["metric", "estimate", "95% interval", "with no skill"], *rows])
    yield Block("list", findings.about_a_model(results, model))
    if model.sweep is not None:
        yield Block(
            "figure", partial(threshold_scene, model.sweep, results.classes, model.threshold)
        )


def curve_blocks(results: Results) -> Iterator[Block]:
    scored = [model for model in results.models if model.sweep is not None]
    probabilities = [model for model in scored if model.kind == "probabilities"]
    for plot, title, models in (
        (plots.roc_curves, "ROC: how well are the classes separated?", scored),
        (plots.pr_curves, "Precision and recall: what does each threshold give?", scored),
        (plots.reliability, "Calibration: can the probabilities be believed?", probabilities),
    ):
        for first in range(0, len(models), 4):  # More than four curves cannot be told apart.
            some = {model.name: model.values for model in models[first : first + 4]}
            yield Block("figure", partial(plot, results.actual, some, title=title))


def outline(results: Results) -> Iterator[Block]:
    columns = ", ".join(f'"{model.name}"' for model in results.models)
    yield Block("title", "Model evaluation")
    yield Block(
        "text",
        f'The truth is in "{results.label}", and the positive class is "{results.classes[0]}". '
        f"Evaluated: {columns}.",
    )
    yield Block("list", list(findings.about_the_data(results)))
    for model in results.models:
        yield from model_blocks(results, model)
    if len(results.models) > 1:
        yield Block("heading", "The models compared, on the same rows")
        said = [findings.about_a_pair(pair) for pair in results.pairs]
        if len(said) > 1:
            said.append("The more pairs you compare, the likelier one differs by luck (lesson 11).")
        yield Block("list", said or ["Pass a threshold to compare scores with hard predictions."])
    if 0 < results.prevalence < 1:
        yield from curve_blocks(results)
    yield Block("heading", "What this report assumes")
    yield Block(
        "list",
        [
            "These rows were not used to train the model or to choose its threshold (lesson 04).",
            "They are independent, and like the cases that the model will meet (lesson 11).",
            "Which metric matters most depends on which mistake hurts more (lesson 08).",
        ],
    )
    yield Block("text", "The lessons are those of the classification metrics course.")
