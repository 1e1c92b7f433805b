"""What the numbers mean here, and which of the course's traps apply."""

import math
from collections.abc import Iterator

from lessons_lib.metrics.catalogue import METRICS
from lessons_lib.report.results import Model, Pair, Results
from lessons_lib.wording import counted, decimal, exact, percent

FEW = 100


def about_the_data(results: Results) -> Iterator[str]:
    rows, positives, p = len(results.actual), results.positives, results.prevalence
    idle = "Never flagging" if p <= 0.5 else "Flagging everyone"
    yield (
        f"{positives:,} of {counted(rows, 'row')} are positive ({percent(p)}). {idle} would be "
        f"{percent(results.baselines['accuracy'])} accurate: that is the majority baseline."
    )
    fewest = min(positives, rows - positives)
    if fewest == 0:
        yield "Only one class is present, so most metrics are undefined. Test on rows of both."
        return
    if fewest < 0.2 * rows:
        yield "One class is rare, so do not judge by accuracy alone (lesson 02)."
    if fewest < FEW:
        scarce = counted(fewest, "positive" if fewest == positives else "negative")
        yield (
            f"With only {scarce}, the results are uncertain, and even the intervals may be too "
            "narrow (lesson 11)."
        )


def about_the_threshold(results: Results, model: Model) -> str:
    if model.kind == "predictions":
        return "Threshold: none applies. These are hard predictions, used as they are."
    if model.threshold is None:
        return (
            "Threshold: none. These scores are not probabilities, so 0.5 has no special meaning. "
            "Pass a threshold to get the matrix, accuracy, precision, recall and F1; for "
            "log-odds, 0 is an even chance (lesson 04)."
        )
    whose = "as you asked" if results.threshold_was_given else "which is only a default (lesson 04)"
    said = f"Threshold: scores of {exact(model.threshold)} or more are flagged, {whose}."
    if model.kind == "scores":
        low, high = (float(f"{end:.2g}") for end in (model.values.min(), model.values.max()))
        said += f" These are not probabilities: they run from about {low:g} to {high:g}."
    return said


def about_the_decisions(results: Results, model: Model) -> Iterator[str]:
    if (counts := model.counts) is None:
        return
    alarms, baselines = counts.tp + counts.fp, results.baselines
    if alarms:
        yield (
            f"It finds {counts.tp:,} of {counted(results.positives, 'positive')} and misses "
            f"{counts.fn:,}. It raises {counted(alarms, 'alarm')}, {counts.fp:,} of them false."
        )
    else:
        yield "It flags nothing, so it finds nothing and its precision is undefined (lesson 03)."
    accuracy, idle = (
        model.metrics["accuracy"],
        "never flagging" if results.prevalence <= 0.5 else "flagging everyone",
    )
    if accuracy.low <= baselines["accuracy"]:
        how = "no better" if accuracy.estimate <= baselines["accuracy"] else "not clearly better"
        yield (
            f"{percent(accuracy.estimate)} accuracy is {how} than {idle}, which scores "
            f"{percent(baselines['accuracy'])}. Judge it by recall and precision (lesson 02)."
        )
    if counts.precision < 0.5:
        yield f"Most alarms are false: only {percent(counts.precision)} are right (lesson 03)."
    if alarms and counts.recall < 0.5:
        yield f"Most positives are missed: only {percent(counts.recall)} are found (lesson 03)."
    if counts.tp and counts.f1 <= baselines["f1"]:
        yield f"Its F1 is no better than flagging everyone: {percent(baselines['f1'])} (lesson 05)."


def about_the_scores(results: Results, model: Model) -> Iterator[str]:
    if model.sweep is None:
        yield (
            "Scores, such as those from predict_proba, would add ROC-AUC, PR-AUC, the curves, "
            "calibration and a choice of threshold (lesson 04)."
        )
        return
    area, pr = model.metrics["roc_auc"], model.metrics["average_precision"]
    if math.isnan(area.estimate):
        return
    yield (
        f"It scores a random positive above a random negative {percent(area.estimate)} of the "
        "time, with ties counting half (lesson 06)."
    )
    if model.kind == "probabilities" and model.values.min() >= 0.5:
        yield (
            "No score is below 0.5. If they are confidences in whichever class was predicted, "
            "these results do not apply: pass the probability of the positive class (lesson 04)."
        )
    if area.high < 0.5:
        yield "That is worse than guessing. Check which class the scores are for (lesson 06)."
    elif area.low <= 0.5:
        yield "On these rows, that cannot be told apart from guessing (lesson 11)."
    elif area.estimate >= 0.999:
        yield "That is almost too good. Check that no input gives the answer away."
    if results.prevalence < 0.2:
        yield (
            f"Positives are rare, so read PR-AUC too: {decimal(pr.estimate)}, where guessing gets "
            f"{results.prevalence:.2g}. It will change if the prevalence does (lesson 07)."
        )
    if model.suggestion:
        threshold, at = model.suggestion
        yield (
            f"Flagging from {exact(threshold)} would give the best F1 here: {percent(at.f1)}, with "
            f"precision {percent(at.precision)} and recall {percent(at.recall)}. That is "
            "optimistic, because these same rows chose it. Check it on others (lesson 04)."
        )


def about_calibration(results: Results, model: Model) -> Iterator[str]:
    if model.calibration is None or model.brier is None:
        return
    baseline = results.baselines["brier_score"]
    verdict = "better" if model.brier < baseline else "no better"
    yield (
        f"Read as probabilities, the scores have a Brier score of {model.brier:.3g}, {verdict} "
        f"than the {baseline:.3g} of always saying the prevalence (lesson 09)."
    )
    bands = model.calibration.dropna()
    # Among ten bands one often strays by luck, so a band must miss its interval by a margin.
    margin = (bands.high - bands.low) / 4 + 0.01
    strays = bands[(bands.predicted < bands.low - margin) | (bands.predicted > bands.high + margin)]
    if len(strays):
        worst = strays.loc[(strays.predicted - strays.observed).abs().idxmax()]
        yield (
            f"They are not calibrated everywhere: where they say {percent(worst.predicted)} on "
            f"average, {percent(worst.observed)} are positive (lesson 09)."
        )


def about_a_model(results: Results, model: Model) -> list[str]:
    said = [
        *about_the_decisions(results, model),
        *about_the_scores(results, model),
        *about_calibration(results, model),
    ]
    return said


def about_a_pair(pair: Pair) -> str:
    gap = pair.difference
    if math.isnan(gap.p_value):
        verdict = "There is too little variation in these rows to judge the difference."
    elif gap.low > 0 or gap.high < 0:
        verdict = f'"{pair.a if gap.low > 0 else pair.b}" is ahead by more than luck explains.'
    else:
        verdict = "These rows cannot tell them apart."
    if pair.metric == "balanced_accuracy":
        verdict += " That compares their decisions, so it depends on any threshold used."
    return f'"{pair.a}" minus "{pair.b}", in {METRICS[pair.metric].title}: {gap}. {verdict}'
