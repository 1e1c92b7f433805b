"""What a report on two classes says, in order: first the answer, then the evidence."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import lessons_lib
from lessons_lib.metrics.areas import AREAS
from lessons_lib.metrics.catalogue import METRICS
from lessons_lib.metrics.intervals import UNDEFINED
from lessons_lib.report import findings
from lessons_lib.report.blocks import Block, assumptions, explained, span, title
from lessons_lib.report.comparing import Contest
from lessons_lib.report.results import OF_DECISIONS, Model, Results
from lessons_lib.wording import NAMES, Names, exact

OUTCOMES = {"tp": "positives found", "fn": "positives missed", "fp": "false alarms"}


def shown_threshold(model: Model) -> str:
    return "" if model.readable_threshold is None else exact(model.readable_threshold)


def side_by_side(results: Results) -> list[list[str]]:
    models, (way, idle) = results.models, results.idle
    rows = [["", *(model.name for model in models), f"no model ({way})"]]
    if any(model.counts for model in models):
        if any(cuts := list(map(shown_threshold, models))):
            rows.append(["threshold: scores flagged from", *cuts, ""])
        for cell, words in OUTCOMES.items():
            everyone = (*(model.counts for model in models), idle)
            rows.append([words, *(f"{getattr(at, cell):,}" if at else "" for at in everyone)])
    for metric in ("accuracy", "precision", "recall", *AREAS):
        if any(metric in model.metrics for model in models):
            write = METRICS[metric].write
            found = (
                write(m.metrics[metric].estimate) if metric in m.metrics else "" for m in models
            )
            plain = results.baselines[metric] if metric in AREAS else getattr(idle, metric)
            rows.append([explained(metric), *found, write(plain)])
    return rows


def names_to_draw(results: Results) -> Names:
    return NAMES if results.classes[0] == "True" else results.classes


def scene(results: Results, model: Model) -> Any:
    from lessons_lib.explorers.threshold import threshold_scene

    assert model.sweep is not None
    return threshold_scene(model.sweep, names_to_draw(results), model.readable_threshold)


def model_blocks(results: Results, model: Model) -> Iterator[Block]:
    yield Block("heading", f'Model "{model.name}"')
    yield Block("text", findings.about_the_threshold(model))
    if counts := model.counts:
        positive, negative = names_to_draw(results)
        matrix = [
            ["actual class", "flagged", "not flagged"],
            [positive, f"{counts.tp:,} found (TP)", f"{counts.fn:,} missed (FN)"],
            [negative, f"{counts.fp:,} false (FP)", f"{counts.tn:,} cleared (TN)"],
        ]
        yield Block("table", matrix)
    rows = [["metric", "estimate", "95% interval", "with no skill"]]
    for metric, found in model.metrics.items():
        write, baseline = METRICS[metric].write, results.baselines.get(metric)
        if metric == "recall" and model.flagged is not None:  # That of as many random flags.
            baseline = float(model.flagged.mean())
        plain = "" if baseline is None else write(baseline)
        rows.append([explained(metric), write(found.estimate), span(metric, found), plain])
    yield Block("table", [row[:2] + row[3:] for row in rows] if results.setting.repeats else rows)
    yield Block("list", findings.about_a_model(results, model))
    if model.sweep is not None:
        yield Block("figure", partial(scene, results, model))


def drawn(plot: str, *arguments: Any, title: str) -> Any:
    return getattr(lessons_lib.plots, plot)(*arguments, title=title)


def curve_blocks(results: Results) -> Iterator[Block]:
    scored = [model for model in results.models if model.pulls]
    probabilities = [m for m in scored if m.kind == "probabilities" and not results.setting.repeats]
    for plot, heading, models in (
        ("roc_curves", "ROC: how well are the classes separated?", scored),
        ("pr_curves", "Precision and recall: what does each threshold give?", scored),
        ("reliability", "Calibration: can the probabilities be believed?", probabilities),
    ):
        for first in range(0, len(models), 4):  # More than four curves cannot be told apart.
            some = {model.name: model.values for model in models[first : first + 4]}
            yield Block("figure", partial(drawn, plot, results.actual, some, title=heading))


def outline(results: Results, contest: Contest) -> Iterator[Block]:
    setting, models = results.setting, results.models
    first, *cautions = findings.about_the_data(results)
    yield title(setting)
    yield Block(
        "text",
        f'The truth is in "{setting.label}", and the positive class is "{results.classes[0]}". '
        + first,
    )
    answer = [contest.headline([model.name for model in models])] if len(models) > 1 else []
    # With many models, the table says it more briefly.
    yield Block(
        "list", answer + [findings.in_people(results, m) for m in models if len(models) <= 3]
    )
    yield Block("table", side_by_side(results))
    if cautions or setting.notes:
        yield Block("list", [*cautions, *setting.notes])
    for model in models:
        yield from model_blocks(results, model)
    if len(models) > 1:
        yield Block("heading", "The models compared, on the same rows")
        said = list(contest.sentences())
        yield Block("list", said or ["Give a threshold to compare scores with predicted classes."])
    yield from curve_blocks(results)
    yield from assumptions()


def model_dict(results: Results, model: Model) -> dict[str, Any]:
    suggested = model.suggestion and {
        "threshold": model.suggestion[0],
        "f1": model.suggestion[1].f1,
        "optimistic": True,
    }
    return {
        "kind": model.kind,
        "threshold": model.threshold,
        "confusion": model.counts and vars(model.counts),
        **{name: vars(model.metrics.get(name, UNDEFINED)) for name in (*OF_DECISIONS, *AREAS)},
        "brier_score": model.brier,
        "suggested_threshold": suggested,
        "findings": [findings.in_people(results, model), *findings.about_a_model(results, model)],
    }


def as_dict(results: Results, contest: Contest) -> dict[str, Any]:
    return {
        "rows": len(results.actual),
        "positives": results.positives,
        "label": results.setting.label,
        "positive_class": results.classes[0],
        "baselines": results.baselines,
        "findings": [*findings.about_the_data(results), *results.setting.notes],
        "models": {model.name: model_dict(results, model) for model in results.models},
        "comparisons": contest.as_list(),
    }
