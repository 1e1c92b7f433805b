"""The core metrics against scikit-learn, hand counts and published values."""

import math
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.special import expit, logit
from sklearn import metrics as sk

from lessons_lib import (
    Confusion,
    average_precision,
    best_threshold,
    cheapest_threshold,
    confusion,
    roc_auc,
    sweep,
)
from lessons_lib.metrics.catalogue import named
from lessons_lib.metrics.odds import log_odds_of, probability_of
from tests.strategies import scored


@given(scored(each_class=0))
def test_confusion_agrees_with_scikit_learn(case):
    y, flagged = case[0], case[1] >= 0.5
    counts, undefined = confusion(y, flagged), {"zero_division": np.nan}
    matrix = sk.confusion_matrix(y, flagged, labels=[True, False])
    assert [counts.tp, counts.fn, counts.fp, counts.tn] == matrix.ravel().tolist()
    expected = [
        sk.accuracy_score(y, flagged),
        sk.precision_score(y, flagged, **undefined),
        sk.recall_score(y, flagged, **undefined),
        sk.recall_score(~y, ~flagged, **undefined),
        sk.f1_score(y, flagged, **undefined),
        sk.fbeta_score(y, flagged, beta=2, **undefined),
    ]
    ours = [counts.accuracy, counts.precision, counts.recall, counts.specificity, counts.f1]
    assert [*ours, counts.fbeta(2)] == approx(expected, nan_ok=True)
    if matrix.sum(axis=0).all() and matrix.sum(axis=1).all():
        assert counts.mcc == approx(sk.matthews_corrcoef(y, flagged))
        assert counts.balanced_accuracy == approx(sk.balanced_accuracy_score(y, flagged))
        assert counts.false_positive_rate == approx(flagged[~y].mean())


@given(scored())
def test_sweep_and_areas_agree_with_scikit_learn(case):
    counts = sweep(*case)
    tn, fp, fn, tp, thresholds = sk.confusion_matrix_at_thresholds(*case)
    ours = [counts.tn, counts.fp, counts.fn, counts.tp, counts.thresholds]
    np.testing.assert_array_equal(ours, [tn, fp, fn, tp, thresholds])
    assert roc_auc(*case) == approx(sk.roc_auc_score(*case))
    assert average_precision(*case) == approx(sk.average_precision_score(*case))


@given(scored(each_class=0), st.sampled_from([-math.inf, -3, 0.2, 0.5, 0.55, 99, math.inf]))
def test_at_is_the_matrix_of_the_comparison(case, threshold):
    y, score = case
    assert sweep(y, score).at(threshold) == confusion(y, score >= threshold)


@given(scored(), st.randoms(use_true_random=False))
def test_row_order_never_matters_and_inputs_are_left_alone(case, random):
    y, score = case
    order, before = random.sample(range(len(y)), len(y)), score.copy()
    assert sweep(y[order], score[order]).to_frame().equals(sweep(y, score).to_frame())
    assert roc_auc(y[order], score[order]) == roc_auc(y, score)
    assert average_precision(y[order], score[order]) == average_precision(y, score)
    np.testing.assert_array_equal(score, before)


def mistakes(y, score, threshold):
    return (score[~y] >= threshold).sum(), (score[y] < threshold).sum()


RULES = {
    "f1": lambda tp, fn, fp, tn: 2 * tp / (2 * tp + fn + fp),
    "precision": lambda tp, fn, fp, tn: tp / (tp + fp) if tp + fp else -1,
    "recall": lambda tp, fn, fp, tn: tp / (tp + fn),
    "specificity": lambda tp, fn, fp, tn: tn / (tn + fp),
    "accuracy": lambda tp, fn, fp, tn: tp + tn,
}
FLOORS = st.sampled_from([None, 0.3, 0.5, 1])


@pytest.mark.parametrize("metric", RULES)
@given(scored(), FLOORS, FLOORS)
def test_best_threshold_agrees_with_trying_them_all(metric, case, recall, precision):
    y, score = case
    ranks = {}
    for t in {*score, math.inf}:
        fp, fn = mistakes(y, score, t)
        cells = y.sum() - fn, fn, fp, (~y).sum() - fp
        floors = {"recall": recall, "precision": precision}
        if all(floor is None or RULES[name](*cells) >= floor for name, floor in floors.items()):
            ranks[t] = round(RULES[metric](*cells), 10), -fp, -fn
    options = {"min_recall": recall, "min_precision": precision}
    if ranks:
        assert best_threshold(y, score, metric, **options) == max(ranks, key=ranks.get)
    else:
        with pytest.raises(ValueError, match="No threshold gives"):
            best_threshold(y, score, metric, **options)


@given(scored(each_class=0), st.integers(0, 5), st.integers(0, 5))
def test_cheapest_threshold_agrees_with_trying_them_all(case, a, b):
    y, score = case
    made = {t: mistakes(y, score, t) for t in (*score, math.inf)}
    expected = min(made, key=lambda t: (a * made[t][0] + b * made[t][1], *made[t]))
    assert cheapest_threshold(y, score, fp_cost=a / 10, fn_cost=b / 10) == expected


def test_among_equals_a_free_find_is_taken():
    y, score = [1, 1, 1, 0, 0], [0.9, 0.8, 0.7, 0.3, 0.1]
    for metric in ("precision", "specificity", "recall"):
        assert best_threshold(y, score, metric) == 0.7
    assert cheapest_threshold(y, score, fp_cost=1, fn_cost=0) == 0.7


def test_the_running_example():
    counts = Confusion(tp=45, fn=5, fp=10, tn=40)
    rates = [counts.accuracy, counts.precision, counts.recall, counts.f1, counts.prevalence]
    assert rates == approx([0.85, 45 / 55, 0.9, 6 / 7, 0.5])


def test_a_score_at_the_threshold_is_flagged():
    assert sweep([0, 1, 0, 1, 1], [0.2, 0.5, 0.4, 0.5, 0.8]).at(0.5).recall == 1
    assert sweep([1, 0], np.float32([0.7, 0.1])).at(0.7).tp == 1
    assert sweep([1, 0], [3, 2]).at(2.5) == Confusion(tp=1, fn=0, fp=0, tn=1)


def test_ties_move_together():
    y, score = [1, 0, 1, 0, 1, 0], [0.8, 0.8, 0.5, 0.5, 0.5, 0.2]
    assert (roc_auc(y, score), average_precision(y, score)) == approx((11 / 18, 17 / 30))
    assert average_precision([1] + [0] * 7, [0.3] * 8) == 1 / 8
    assert best_threshold([1, 1, 0, 0, 0], [0.9, 0.6, 0.6, 0.6, 0.2], "f1") == 0.9


def test_scores_are_never_flipped():
    assert roc_auc([1, 1, 1, 0, 0, 0], [0.1, 0.2, 0.6, 0.5, 0.7, 0.9]) == approx(1 / 9)


def test_zero_over_zero_is_undefined_and_quiet():
    with warnings.catch_warnings(action="error"):
        counts = confusion([1, 1, 0], [0, 0, 0])
        assert math.isnan(counts.precision) and math.isnan(counts.mcc) and counts.f1 == 0
        assert math.isnan(roc_auc([1, 1], [0.2, 0.3])) and math.isnan(roc_auc([0, 0], [0.2, 0.3]))
        assert math.isnan(average_precision([0, 0], [0.2, 0.3]))
        assert average_precision([1, 1], [0.2, 0.3]) == 1


def test_large_counts_do_not_overflow_and_results_are_plain():
    big, small = np.int32(60_000), np.int32(20_000)
    counts = Confusion(tp=big, tn=big, fp=small, fn=small)
    assert counts.mcc == 0.5
    assert (type(counts.tp), type(counts.f1), type(roc_auc([0, 1], [2, 3]))) == (int, float, float)
    y = np.arange(400_000) % 2
    assert sweep(y, y + 0.5).mcc[0] == 1


def test_chicco_and_jurman_2020():
    counts = Confusion(tp=90, fn=1, fp=9, tn=0)
    assert (round(counts.f1, 2), round(counts.mcc, 2)) == (0.95, -0.03)


def test_flagging_nobody_can_be_best():
    assert best_threshold([0, 0, 1], [0.9, 0.8, 0.1], "accuracy") == math.inf
    assert cheapest_threshold([0, 0, 1], [0.9, 0.8, 0.1], fp_cost=1, fn_cost=1) == math.inf


def test_an_unreachable_floor_says_what_can_be_reached():
    with pytest.raises(ValueError, match=r"precision of 90.0%: the most is 50.0%"):
        best_threshold([0, 1], [0.9, 0.1], "recall", min_precision=0.9)
    with pytest.raises(ValueError, match=r"90.0% with that recall: the most is 66.7%"):
        best_threshold([1, 0, 1], [0.9, 0.5, 0.1], "f1", min_recall=1, min_precision=0.9)


def test_the_matrix_displays_with_the_positive_row_first():
    html = Confusion(tp=1, fn=2, fp=3, tn=4000)._repr_html_()
    places = [html.index(cell) for cell in ("TP <b>1", "FN <b>2", "FP <b>3", "TN <b>4,000")]
    assert places == sorted(places)


def test_a_sweep_shows_its_totals_and_has_a_row_for_each_threshold():
    counts = sweep([1, 0, 0, 1, 1, 0, 0], [0.9, 0.9, 0.6, 0.4, 0.2, 0.2, 0.2])
    assert repr(counts) == "<Sweep: 4 thresholds, 7 cases, 3 positive>"
    rows = counts.to_frame()[["threshold", "tp", "fp"]].to_numpy().tolist()
    assert rows == [[0.9, 1, 1], [0.6, 1, 2], [0.4, 2, 2], [0.2, 3, 4]]


def test_extreme_values_are_right_and_quiet():
    with warnings.catch_warnings(action="error"):
        assert log_odds_of([0, 0.2, 1]) == approx(logit([0, 0.2, 1]))
        assert probability_of([-1000, 2, 1000]) == approx(expit([-1000, 2, 1000]))
        assert sweep([1, 0], np.float32([0.7, 0.1])).at(1e300).tp == 0


def test_a_floor_missed_only_by_rounding_is_met():
    assert best_threshold([1, 1, 0], [0.9, 0.2, 0.5], "precision", min_recall=0.5 + 1e-12) == 0.9


def test_a_metric_is_found_by_name_or_title_and_any_other_keeps_its_name():
    assert named("roc_auc").title == "ROC-AUC" and named("ROC-AUC") == named("roc_auc")
    assert named("cost", str)[:3] == ("cost", "", str)
