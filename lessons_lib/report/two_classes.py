"""The parts of a report on two classes."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import lessons_lib
from lessons_lib.metrics.areas import AREAS
from lessons_lib.metrics.catalogue import METRICS
from lessons_lib.metrics.intervals import UNDEFINED
from lessons_lib.report import findings
from lessons_lib.report.blocks import Block, explained, span
from lessons_lib.report.comparing import pairs_of
from lessons_lib.report.results import OF_DECISIONS, Model, Results
from lessons_lib.wording import NAMES, Names

OUTCOMES = {"tp": "positives found", "fn": "positives missed", "fp": "false alarms"}
NO_SKILL = (
    "With no skill, accuracy is for always naming the larger class, and F1 is for flagging "
    "everyone. The other shares are for flagging as many rows at random."
)


def scene(model: Model, names: Names) -> Any:
    from lessons_lib.explorers.threshold import threshold_scene

    assert model.sweep is not None
    return threshold_scene(model.sweep, names, model.readable_threshold, model.sign)


def drawn(plot: str, *arguments: Any, title: str) -> Any:
    return getattr(lessons_lib.plots, plot)(*arguments, title=title)


class TwoClasses(Results):
    @property
    def names(self) -> Names:
        """What tables and pictures call the classes."""
        return self.given.names if self.given.names and self.given.names[0] != "True" else NAMES

    pairs = pairs_of
    about_the_data = findings.about_the_data
    in_people = findings.in_people

    def findings(self, model: Model) -> list[str]:
        parts = findings.about_the_decisions, findings.about_the_scores, findings.about_calibration
        return [said for part in parts for said in part(self, model)]

    def side_by_side(self) -> list[list[str]]:
        models, (way, idle) = self.models, self.idle
        rows = [["", *(model.name for model in models), f"no model ({way})"]]
        if any(cuts := [model.written(model.readable_threshold) for model in models]):
            side = "up to" if any(model.sign < 0 for model in models) else "from"
            rows.append([f"threshold: scores flagged {side}", *cuts, ""])
        for cell, words in OUTCOMES.items() if any(model.counts for model in models) else ():
            everyone = (*(model.counts for model in models), idle)
            rows.append([words, *(f"{getattr(at, cell):,}" if at else "" for at in everyone)])
        for metric in ("accuracy", "precision", "recall", *AREAS):
            write = METRICS[metric].write
            found = [
                write(m.metrics[metric].estimate) if metric in m.metrics else "" for m in models
            ]
            plain = self.baselines[metric] if metric in AREAS else getattr(idle, metric)
            rows += [[explained(metric), *found, write(plain)]] if any(found) else []
        return rows

    def blocks(self, model: Model, said: list[str]) -> Iterator[Block]:
        baselines = self.baselines
        yield Block("text", findings.about_the_threshold(model))
        if counts := model.counts:
            matrix = [
                ["actual class", "flagged", "not flagged"],
                [self.names[0], f"{counts.tp:,} found (TP)", f"{counts.fn:,} missed (FN)"],
                [self.names[1], f"{counts.fp:,} false (FP)", f"{counts.tn:,} cleared (TN)"],
            ]
            yield Block("table", matrix)
            share = (counts.tp + counts.fp) / counts.total  # As if so many were flagged at random.
            baselines |= {"recall": share, "specificity": 1 - share, "npv": 1 - self.prevalence}
        rows = [["metric", "estimate", "95% interval", "with no skill"]]
        for metric, found in model.metrics.items():
            estimate, plain = map(METRICS[metric].write, (found.estimate, baselines[metric]))
            rows.append([explained(metric), estimate, span(metric, found), plain])
        yield Block("table", [row[:2] + row[3:] for row in rows] if self.given.ids else rows)
        if counts:
            yield Block("text", NO_SKILL)
        yield Block("list", said)
        if model.sweep is not None:
            yield Block("figure", partial(scene, model, self.names))

    def curves(self) -> Iterator[Block]:
        scored = [model for model in self.models if model.pulls]
        probabilities = [m for m in scored if m.kind == "probabilities" and not self.given.ids]
        for plot, heading, models in (
            ("roc_curves", "ROC: how well are the classes separated?", scored),
            ("pr_curves", "Precision and recall: what does each threshold give?", scored),
            ("reliability", "Calibration: can the probabilities be believed?", probabilities),
        ):
            for first in range(0, len(models), 4):  # More than four curves cannot be told apart.
                some = {model.name: model.values for model in models[first : first + 4]}
                yield Block("figure", partial(drawn, plot, self.actual, some, title=heading))

    def as_dict(self) -> dict[str, Any]:
        name = self.given.names and self.given.names[0]
        return {"positives": self.positives, "positive_class": name, "baselines": self.baselines}

    def model_dict(self, model: Model) -> dict[str, Any]:
        suggested = model.suggestion and {
            "threshold": model.sign * model.suggestion[0] + 0,
            "f1": model.suggestion[1].f1,
            "optimistic": True,
        }
        return {
            "kind": model.kind,
            "threshold": model.threshold and model.sign * model.threshold,
            "low_is_positive": model.sign < 0,
            "confusion": model.counts and vars(model.counts),
            **{name: vars(model.metrics.get(name, UNDEFINED)) for name in (*OF_DECISIONS, *AREAS)},
            "brier_score": model.brier,
            "suggested_threshold": suggested,
        }
