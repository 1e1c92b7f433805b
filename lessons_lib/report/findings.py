"""What the numbers mean here. An interval may be missing, and then NaN makes no claim true."""

from collections.abc import Iterator

import numpy as np

from lessons_lib.metrics.chance import guessing_p_value, sign_test
from lessons_lib.metrics.intervals import proportion_interval
from lessons_lib.metrics.thresholds import ROUNDING
from lessons_lib.report.results import LEVEL, Model, Results
from lessons_lib.wording import apart, counted, decimal, exact, percent

FEW = 100  # Cases of a class.
RARE = 0.2


def about_the_data(results: Results) -> Iterator[str]:
    rows, positives, (way, idle) = len(results.actual), results.positives, results.idle
    yield (
        f"{positives:,} of {counted(rows, 'row')} are positive ({percent(results.prevalence)}). "
        f"With no model, {way} would be {percent(idle.accuracy)} accurate."
    )
    fewest = min(positives, results.negatives)
    if fewest == 0:
        yield "Only one class is present, so most metrics are undefined. Test on rows of both."
        return
    if positives < RARE * rows:
        yield "Positives are rare, so judge by recall and precision, not by accuracy alone."
    if results.negatives < RARE * rows:
        yield (
            "Negatives are rare, so flagging everyone already has high accuracy, precision, recall "
            "and F1, and PR-AUC says little. Judge by how many negatives are cleared, or make "
            "them the positive class."
        )
    if fewest < FEW:
        scarce = counted(fewest, "positive" if fewest == positives else "negative")
        yield f"With only {scarce}, the results could be quite different on other rows."


def in_people(results: Results, model: Model) -> str:
    """What the model does to these rows, beside what chance would."""
    counts, start = model.counts, f'"{model.name}"'
    if counts is None:
        assert model.sweep is not None
        enough = np.searchsorted(model.sweep.tp + model.sweep.fp, results.positives)
        counts = model.sweep.at(model.sweep.thresholds[enough])
        end = "highest score" if model.sign > 0 else "lowest score"
        start = f"With its {counted(counts.tp + counts.fp, end)} flagged, {start}"
    alarms, positives = counts.tp + counts.fp, counted(results.positives, "positive")
    if not alarms:
        return f"{start} flags nobody, so it finds none of the {positives}."
    said = (
        f"{start} finds {counts.tp:,} of the {positives} and misses {counts.fn:,}, with "
        f"{counted(counts.fp, 'false alarm')}."
    )
    if 0 < results.negatives < RARE * counts.total:
        cleared = (counts.total - alarms) * (1 - results.prevalence)
        return (
            f"{said} It clears {counts.tn:,} of the {counted(results.negatives, 'negative')}; "
            f"as many cleared at random would include about {cleared:,.0f}."
        )
    return (
        f"{said} Flagging {counted(alarms, 'row')} at random would find about "
        f"{alarms * results.prevalence:,.0f}."
    )


def about_the_threshold(model: Model) -> str:
    if model.sweep is None:
        return "Threshold: none applies. These are predicted classes, used as they are."
    threshold = model.readable_threshold
    give = "Give a threshold to get the matrix, and the metrics that are read from it."
    if model.sign < 0:
        if threshold is None:
            return f"Threshold: none. A low score means positive. {give}"
        return f"Threshold: scores of {model.written(threshold)} or less are flagged."
    if threshold is None:
        return (
            "Threshold: none. These scores are not probabilities, so 0.5 has no special meaning. "
            f"{give} For log-odds, 0 is an even chance."
        )
    said = f"Threshold: scores of {exact(threshold)} or more are flagged"
    said += ", which is only a default." if model.is_default else "."
    if model.kind == "scores":
        low, high = model.sweep.thresholds[[-1, 0]].tolist()
        for digits in range(2, 17):  # As few as still show that they leave 0 to 1.
            ends = [float(f"{end:.{digits}g}") for end in (low, high)]
            if ends[0] < 0 or ends[1] > 1:
                break
        span = " to ".join(map(exact, ends))
        said += f" These are not probabilities: they run from about {span}."
    return said


def about_the_decisions(results: Results, model: Model) -> Iterator[str]:
    if (counts := model.counts) is None:
        return
    accuracy, (way, idle) = model.metrics["accuracy"], results.idle
    ours, theirs = apart([accuracy.estimate, idle.accuracy], percent)
    # The rows on which only the model is right, and those on which only doing without it is.
    wins, losses = (counts.tn, counts.fn) if idle.tp else (counts.tp, counts.fp)
    if accuracy.estimate <= idle.accuracy:
        yield f"{ours} accuracy is no better than {way}, which scores {theirs}."
    elif not results.given.ids and sign_test(wins, losses) >= 1 - LEVEL:
        yield f"Accuracy is {ours}, and {way} gives {theirs}. The difference may be luck."
    if not counts.tp + counts.fp:
        yield "It flags nothing, so its precision is undefined."
        return
    if counts.precision < 0.5:
        yield f"Most alarms are false: only {percent(counts.precision)} are right."
    if counts.recall < 0.5:
        yield f"Most positives are missed: only {percent(counts.recall)} are found."
    if counts.false_positive_rate > 0.5:
        yield f"Most negatives are flagged: only {percent(counts.specificity)} are cleared."
    if counts.f1 <= results.everyone.f1 and results.positives and results.negatives:
        yield f"Its F1 is no better than the {percent(results.everyone.f1)} of flagging everyone."


def about_the_scores(results: Results, model: Model) -> Iterator[str]:
    if model.sweep is None:
        yield (
            "Scores, such as those from predict_proba, would add ROC-AUC, PR-AUC, the curves, "
            "calibration and a choice of threshold."
        )
    if model.sweep is None or model.suggestion is None:
        return
    area, pr = model.metrics["roc_auc"], model.metrics["average_precision"]
    yield (
        f"It scores a random positive {'above' if model.sign > 0 else 'below'} a random negative "
        f"{percent(area.estimate)} of the time, with ties counting half."
    )
    if model.kind == "probabilities" and model.values.min() >= 0.5 and results.prevalence < 0.8:
        yield (
            "No score is below 0.5. If they are confidences in whichever class was predicted, "
            "these results do not apply: use the probability of the positive class."
        )
    is_guessing = not results.given.ids and guessing_p_value(model.sweep) >= 1 - LEVEL
    if (is_guessing or area.estimate < 0.5) and pr.low > results.prevalence:
        yield (
            "That does not beat guessing. But PR-AUC does, so the cases that it flags first may "
            "still be worth checking. Look at the precision-recall curve."
        )
    elif is_guessing:
        yield "On these rows, that cannot be told apart from guessing."
    elif area.estimate < 0.5:
        cure = " If a low score means positive, use the low-is-positive option." * (model.sign > 0)
        yield f"That is worse than guessing. Check which class the scores are for.{cure}"
    elif area.low <= 0.5:
        yield "Guessing seldom does so well, but these rows cannot show how much better it is."
    elif area.low >= 0.9 and area.estimate >= 0.999:
        yield "That is almost too good. Check that no input gives the answer away."
    if results.prevalence < RARE:
        luck = ", and often more with so few positives" if results.positives < 20 else ""
        yield (
            f"Positives are rare, so read PR-AUC too: {decimal(pr.estimate)}, where guessing gets "
            f"about {results.prevalence:.2g}{luck}. It will change if the prevalence does."
        )
    threshold, at = model.suggestion
    # F1 ignores the negatives that are cleared, so it is no guide when they are the rare class.
    if results.prevalence <= 1 - RARE and at not in (model.counts, results.everyone):
        yield (
            f"Flagging {'from' if model.sign > 0 else 'up to'} {model.written(threshold)} would "
            f"give the best F1 here: {percent(at.f1)}, with precision {percent(at.precision)} and "
            f"recall {percent(at.recall)}. That is optimistic, because these same rows chose it. "
            "Check it on others."
        )


def about_calibration(results: Results, model: Model) -> Iterator[str]:
    if model.bands is None or model.brier is None:
        return
    baseline = results.baselines["brier_score"]
    verdict = "better" if model.brier < baseline * (1 - ROUNDING) else "no better"
    yield (
        f"Read as probabilities, the scores have a Brier score (a squared error) of "
        f"{model.brier:.3g}, {verdict} than the "
        f"{baseline:.3g} of always saying {percent(results.prevalence)}."
    )
    if results.given.ids:
        return
    overall = proportion_interval(results.positives, len(results.actual), level=0.995)
    whole = {"predicted": model.values.mean(), "observed": overall.estimate, **vars(overall)}
    for where, found in (("on average they say", whole), ("in one band they say", model.bands)):
        said, seen, low, high = (
            np.ravel(found[k]) for k in ("predicted", "observed", "low", "high")
        )
        # To be worth a word, the gap must be beyond luck, and a fifth of the rarer outcome's share.
        size = abs(said - seen)
        strays = ((said < low) | (said > high)) & (size > np.minimum(seen, 1 - seen) / 5)
        if strays.any():
            worst = np.where(strays, size, 0).argmax()
            yield (
                f"They are not calibrated: {where} {percent(said[worst])}, where "
                f"{percent(seen[worst])} are positive."
            )
            return
