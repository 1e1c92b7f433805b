"""When each sentence of a report appears: on rows counted by hand, at both sides of its limit."""

import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import binomtest
from sklearn import metrics as sk

from lessons_lib import Confusion, evaluate
from lessons_lib.metrics.areas import Comparison
from lessons_lib.predictions import Output, Predictions
from lessons_lib.report import findings
from lessons_lib.report.comparing import Contest, Pair
from lessons_lib.report.results import Results


def said(*arguments, **options):
    return " ".join(str(evaluate(*arguments, **options)).split())


def decided(tp, fn, fp, tn):
    """The truth and the flags of rows with these counts."""
    return np.repeat([[True, True, False, False], [True, False, True, False]], [tp, fn, fp, tn], 1)


def saying(*bands):
    """The truth and the scores, given each score with its numbers of positives and of rows."""
    y = np.concatenate([np.arange(rows) < positives for _, positives, rows in bands])
    return y, np.concatenate([[score] * rows for score, _, rows in bands])


def measured(y, values):
    given = Predictions("label", y, ("yes", "no"), (Output("model", values),))
    results = Results(given, None, False)
    return results, results.models[0]


# A sentence; then TP, FN, FP and TN that just earn it; then counts that just do not.
LIMITS = [
    ("Only one class", (0, 0, 1, 4), (1, 0, 1, 4)),
    ("Only one class", (4, 1, 0, 0), (4, 1, 0, 1)),
    ("Positives are rare, so judge", (19, 0, 0, 81), (20, 0, 0, 80)),
    ("Negatives are rare", (81, 0, 0, 19), (80, 0, 0, 20)),
    ("cleared at random", (81, 0, 0, 19), (80, 0, 0, 20)),
    ("With only", (99, 0, 0, 200), (100, 0, 0, 200)),
    ("With only 3 negatives", (4, 0, 0, 3), (3, 0, 0, 4)),
    ("With no model, flagging everyone", (6, 0, 0, 5), (5, 0, 0, 5)),
    ("accuracy is no better", (3, 2, 3, 7), (3, 2, 2, 8)),
    # A fair coin gives 5 heads of 5 with p = 0.0625, and 6 of 6 with p = 0.031.
    ("The difference may be luck", (5, 5, 0, 990), (6, 4, 0, 990)),
    ("The difference may be luck", (990, 0, 5, 5), (990, 0, 4, 6)),
    ("flags nobody, so it finds none of the 5", (0, 5, 0, 5), (1, 4, 1, 4)),
    ("precision is undefined", (0, 5, 0, 5), (1, 4, 1, 4)),
    ("Most alarms are false", (49, 0, 51, 99), (50, 0, 50, 99)),
    ("Most positives are missed", (49, 51, 0, 99), (50, 50, 0, 99)),
    ("Most negatives are flagged", (99, 0, 51, 49), (99, 0, 50, 50)),
    ("F1 is no better than the 66.7%", (5, 5, 0, 10), (6, 4, 1, 9)),
    ("F1 is no better", (1, 4, 1, 0), (1, 4, 0, 0)),
    ("F1 is no better", (0, 1, 1, 4), (0, 0, 1, 4)),
]


@pytest.mark.parametrize(("sentence", "earns", "falls_short"), LIMITS)
def test_a_sentence_about_the_counts_starts_at_its_limit(sentence, earns, falls_short):
    assert sentence in said(*decided(*earns))
    assert sentence not in said(*decided(*falls_short))


def test_an_interval_holds_its_own_end():
    results, model = measured(*saying((0.5, 5, 10)))
    model.bands = {"predicted": [0.2, 0.8], "observed": 0.5, "low": 0.2, "high": 0.8}
    assert "not calibrated" not in " ".join(findings.about_calibration(results, model))


def test_the_opening_counts_people_and_sets_them_beside_chance():
    text = said(*decided(15, 5, 25, 55))  # 40 alarms, and a fifth of the rows are positive.
    assert "finds 15 of the 20 positives and misses 5, with 25 false alarms." in text
    assert "Flagging 40 rows at random would find about 8." in text
    text = said(*decided(67, 23, 3, 7))  # 30 cleared, and a tenth of the rows are negative.
    assert "clears 7 of the 10 negatives; as many cleared at random would include about 3." in text
    text = said([1, 0, 1, 1, 0, 0], [9, 8, 7, 6, 5, 4])
    assert 'With its 3 highest scores flagged, "model" finds 2 of the 3 positives' in text


def test_the_baselines_are_what_no_skill_scores():
    y, same = saying((0.3, 3, 10))
    assert evaluate(y, same).to_dict()["baselines"] == approx(
        {
            "accuracy": sk.accuracy_score(y, same > 1),
            "precision": sk.precision_score(y, same > 0),
            "f1": sk.f1_score(y, same > 0),
            "roc_auc": sk.roc_auc_score(y, same),
            "average_precision": sk.average_precision_score(y, same),
            "brier_score": sk.brier_score_loss(y, same),
        }
    )
    assert measured(y, same)[0].everyone == Confusion(tp=3, fn=0, fp=7, tn=0)


@pytest.mark.parametrize(
    ("sentence", "earns", "falls_short"),
    [
        ("No score is below 0.5", [(0.5, 79, 100)], [(0.5, 80, 100)]),
        ("No score is below 0.5", [(0.5, 5, 10)], [(0.49, 5, 10)]),
        ("No score is below 0.5", [(0.9, 5, 10)], [(9, 5, 10)]),
        ("read PR-AUC too", [(0.3, 19, 100)], [(0.3, 20, 100)]),
        ("best F1", [(0.1, 0, 20), (0.3, 80, 80)], [(0.1, 0, 19), (0.3, 81, 81)]),
        ("best F1", [(0.1, 0, 5), (0.3, 5, 5)], [(0.1, 0, 5), (0.6, 5, 5)]),
        ("best F1", [(0.1, 0, 5), (0.3, 5, 5)], [(0.1, 4, 5), (0.3, 1, 5)]),
        ("of 0.16, better than the 0.25", [(0.4, 0, 5), (0.6, 5, 5)], [(0.5, 5, 10)]),
        ("no better than the 0.25", [(0.5, 5, 10)], [(0.4, 0, 5), (0.6, 5, 5)]),
        ("These are not probabilities", [(0, 0, 5), (1.5, 5, 5)], [(0.5, 0, 5), (1, 5, 5)]),
        ("These are not probabilities", [(-0.1, 0, 5), (1, 5, 5)], [(0, 0, 5), (0.5, 5, 5)]),
    ],
)
def test_a_sentence_about_the_scores_starts_at_its_limit(sentence, earns, falls_short):
    assert sentence in said(*saying(*earns), threshold=0.5)
    assert sentence not in said(*saying(*falls_short), threshold=0.5)


@pytest.mark.parametrize(
    ("bands", "expected"),
    [
        ([(0.1, 0, 97), (0.9, 3, 3)], ["seldom does so well"]),  # 1 in 161,700.
        ([(0.1, 0, 999), (0.9, 1, 1)], ["seldom does so well"]),
        ([(0.1, 3, 3), (0.9, 0, 97)], ["worse than guessing"]),
        ([(0.1, 0, 2), (0.9, 2, 2)], ["cannot be told apart"]),  # 1 in 6.
        ([(0.1, 1, 50), (0.9, 2, 50)], ["cannot be told apart"]),
        ([(0.3, 50, 100)], ["cannot be told apart"]),
        ([(0.1, 19, 992), (0.9, 1, 8)], ["cannot be told apart"]),  # 15 times in 100.
        ([(0.1, 25, 25), (0.5, 0, 950), (0.9, 25, 25)], ["But PR-AUC does"]),
        ([(0.1, 0, 30), (0.9, 30, 30)], []),
        ([(0.1, 0, 40), (0.9, 40, 40)], ["too good"]),
    ],
)
def test_guessing_is_tested_and_not_read_off_the_interval(bands, expected):
    text = said(*saying(*bands))
    verdicts = "worse than guessing", "cannot be told apart", "seldom does so well", "too good"
    assert [verdict for verdict in (*verdicts, "But PR-AUC does") if verdict in text] == expected


@pytest.mark.parametrize("positives", [35, 36, 64, 65])
def test_the_mean_probability_is_held_to_a_strict_interval(positives):
    low, high = binomtest(positives, 100).proportion_ci(0.995, method="wilson")
    text = said(*saying((0.5, positives, 100)))
    assert ("not calibrated: on average they say 50.0%" in text) == (not low <= 0.5 <= high)


@pytest.mark.parametrize("positives", [97, 98])
def test_each_band_is_held_to_a_stricter_one(positives):
    low, _ = binomtest(positives, 300).proportion_ci(0.9975, method="wilson")
    text = said(*saying((0.25, positives, 300), (0.75, 300 - positives, 300)))
    assert ("not calibrated: in one band" in text) == (low > 0.25)


@pytest.mark.parametrize(
    ("positives", "near", "far"), [(1000, 0.119, 0.121), (9000, 0.881, 0.879), (3125, 0.375, 0.376)]
)
def test_a_gap_must_exceed_a_fifth_of_the_rarer_outcome(positives, near, far):
    assert "not calibrated" not in said(*saying((near, positives, 10_000)))
    assert "not calibrated" in said(*saying((far, positives, 10_000)))


def test_the_band_named_is_the_worst_that_luck_cannot_explain():
    text = said(*saying((0.25, 110, 300), (0.55, 0, 1), (0.75, 180, 300)))
    assert "in one band they say 75.0%, where 60.0% are positive" in text


def test_a_chosen_threshold_is_not_called_a_default_and_keeps_the_digits_that_matter():
    text = said([0, 1], [-3, 4], threshold=0.123456)
    assert "scores of 0.123 or more are flagged. These are not probabilities" in text
    assert "0.30000000000000004 or more" in said([0, 1], [0.3, 0.1 + 0.2], threshold=0.1 + 0.2)


@pytest.mark.parametrize(
    ("y", "scores", "suggested"),
    [
        ([1, 1, 0], [0.95, 0.87, 0.1], 0.7),
        ([1, 1, 0], [0.9, 0.2098, 0.205], 0.209),
        ([1, 0, 1], [0.9, 0.6, 0.2098], 0.2),
        ([1, 0, 1], [0.9, 0.6, 0.2345], 0.23),
    ],
)
def test_the_suggestion_is_a_round_number_just_under_the_last_positive(y, scores, suggested):
    found = evaluate(y, scores).to_dict()["models"]["model"]["suggested_threshold"]
    assert found["threshold"] == suggested
    assert found["f1"] == approx(sk.f1_score(y, np.array(scores) >= suggested))


def test_repeated_ids_keep_the_estimates_and_lose_every_claim_about_luck():
    y, score = saying((0.6, 0, 100), (0.9, 100, 100))
    y, models = pd.Series(y, pd.Index(np.arange(200) // 4, name="id")), {"a": score, "b": -score}
    text, whole = said(y, models), evaluate(y, models).to_dict()
    assert 'The 200 rows have only 50 different values of "id"' in text
    assert "ROC-AUC 1.000 (no interval); PR-AUC 0.500 (no interval). These rows cannot show" in text
    assert "not calibrated" not in text and "not calibrated" in said(y.to_numpy(), models)
    assert whole["models"]["a"]["roc_auc"] == {"estimate": 1, "low": None, "high": None}
    assert whole["comparisons"][0]["winner"] is None


ALPHA = 1 - 0.95


@pytest.mark.parametrize(
    ("roc", "pr", "verdict"),
    [
        ((0.1, 0.024), (0.1, 0.026), '"a" is ahead in ROC-AUC, by'),
        ((-0.1, 0.026), (-0.1, 0.024), '"b" is ahead in PR-AUC, by'),
        ((0, 1), (0.1, 0.01), '"a" is ahead in PR-AUC, by'),
        ((0, 1), (-0.1, 0.01), '"b" is ahead in PR-AUC, by'),
        ((-0.1, 0.9), (0.1, 0.01), 'Neither wins: ROC-AUC favours "b", but PR-AUC favours "a"'),
        ((0.1, ALPHA / 2), (0.1, 0.9), "With 2 comparisons made, luck could explain"),
        ((0.1, 0.049), (0.1, 0.9), "With 2 comparisons made, luck could explain"),
        ((0.1, ALPHA), (0.1, 0.9), "cannot tell them apart"),
        ((0.1, 0.049), (0.1, math.nan), '"a" is ahead in ROC-AUC, by'),
        ((0.1, math.nan), (0.1, math.nan), "cannot show"),
    ],
)
def test_a_verdict_shares_five_percent_among_the_comparisons(roc, pr, verdict):
    """Each metric is given as a gap and its p-value."""
    metrics = {"roc_auc": roc, "average_precision": pr}
    gaps = {name: Comparison(gap, -1, 1, p) for name, (gap, p) in metrics.items()}
    assert verdict in Contest([Pair("a", "b", gaps)], False).headline(["a", "b"])


def test_the_headline_names_only_a_model_that_beats_all_the_others():
    y, good = saying((0.2, 0, 50), (0.7, 50, 50))
    flat = np.full(100, 0.4)
    assert '"c" is ahead of every other model' in said(y, {"a": flat, "b": flat, "c": good})
    assert "do not show any one model" in said(y, {"a": good, "b": flat, "c": good})


def test_scores_meet_predicted_classes_only_at_a_threshold():
    y, score = saying((-2, 0, 50), (2, 50, 50))
    models, aside = {"a": score, "b": score > 5}, "That depends on their thresholds"
    assert evaluate(y, models).to_dict()["comparisons"] == []
    for more in ({}, {"c": -score}):
        opening = said(y, models | more).partition("no model (")[0]
        assert '"a" and "b" were not compared, because one gives only classes' in opening
    text = said(y, models, threshold=0)
    assert '"a" minus "b": balanced accuracy 0.500 (' in text and aside in text
    assert aside not in said(y, {"a": score, "b": -score}, threshold=0)


@pytest.mark.parametrize("values", [[0.2, 0.7], [False, True]])
def test_one_class_cannot_separate_two_models(values):
    assert "cannot show whether" in said([True, True], {"a": values, "b": values[::-1]})
