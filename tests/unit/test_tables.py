"""Calibration, classes and groups."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import binomtest
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from lessons_lib import brier_score, calibration_table, class_report, group_report
from lessons_lib.metrics.breakdowns import against_the_rest
from lessons_lib.metrics.calibration import bands
from tests.gallery import columns


def test_calibration_agrees_with_scikit_learn():
    y, p = columns("credit", "defaulted", "logistic")
    observed, predicted = calibration_curve(y, p, n_bins=10, strategy="uniform")
    table = calibration_table(y, p).dropna()
    assert table.observed.tolist() == approx(observed)
    assert table.predicted.tolist() == approx(predicted)
    assert brier_score(y, p) == approx(sk.brier_score_loss(y, p))


def test_bands_hold_their_lower_edge_and_empty_ones_stay():
    for kind in (np.float64, np.float32):
        table = calibration_table([0, 1, 1, 0], kind([0, 0.3, 0.7, 1]))
        assert table.cases.tolist() == [1, 0, 0, 1, 0, 0, 0, 1, 0, 1]
    assert "undefined" in repr(table) and "undefined" in table._repr_html_()


def test_the_three_averages_by_hand():
    f1 = class_report(list("aabbc"), list("abbbc")).f1
    assert f1[["macro", "weighted", "micro"]].tolist() == approx([37 / 45, 59 / 75, 4 / 5])


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("abce")), min_size=1))
def test_class_report_agrees_with_scikit_learn(rows):
    y, predicted = map(list, zip(*rows, strict=True))
    report = class_report(y, predicted)
    expected = sk.precision_recall_fscore_support(y, predicted, average=None, zero_division=np.nan)
    np.testing.assert_allclose(report.iloc[:-3].T, expected)
    assert report.index[:-3].tolist() == sorted({*y, *predicted})
    for average in ("macro", "weighted", "micro"):
        assert report.f1[average] == approx(sk.f1_score(y, predicted, average=average))


def test_an_average_with_an_undefined_part_is_undefined():
    report = class_report(list("aab"), list("aaa"))
    assert report.precision.isna().tolist() == [False, True, True, True, False]


def test_a_class_with_no_weight_cannot_spoil_an_average():
    assert class_report(list("acc"), list("acb")).recall["weighted"] == approx(2 / 3)


@pytest.mark.parametrize(("digits", "shown"), [(1, "0.7"), (5, "0.66667"), (99, "0.667")])
def test_a_table_shows_the_digits_that_it_was_rounded_to(digits, shown):
    report = class_report(list("aabbc"), list("abbbc")).round(digits)
    assert f" {shown} " in repr(report) and f">{shown}<" in report._repr_html_()


def test_the_tables_intervals_follow_the_level():
    y, p, sex = columns("credit", "defaulted", "boosting", "sex")
    band = calibration_table(y, p, bins=4, level=0.8).loc["0.25 to 0.5"]
    inside = y[(p >= 0.25) & (p < 0.5)]
    expected = binomtest(inside.sum(), len(inside)).proportion_ci(0.8, method="wilson")
    assert (band.low, band.high) == approx(expected)
    men = group_report(y, p >= 0.5, sex, level=0.8).loc["men"]
    found = p[y & (sex == "men")] >= 0.5
    expected = binomtest(found.sum(), len(found)).proportion_ci(0.8, method="wilson")
    assert (men.recall_low, men.recall_high) == approx(expected)
    assert (men.cases, men.positives) == ((sex == "men").sum(), len(found))
    assert men.prevalence == approx(y[sex == "men"].mean())


def test_groups_agree_with_scikit_learn():
    y, p, band = columns("credit", "defaulted", "boosting", "age_band")
    for name, row in group_report(y, p >= 0.5, band).iterrows():
        truth, flagged = y[band == name], p[band == name] >= 0.5
        assert row.recall == approx(sk.recall_score(truth, flagged))
        assert row.precision == approx(sk.precision_score(truth, flagged))
        assert row.false_positive_rate == approx(1 - sk.recall_score(~truth, ~flagged))
        assert row.recall_low < row.recall < row.recall_high


def test_a_group_with_no_positives_stays_and_its_name_stays_text():
    report = group_report([1, 0, 0, 0], [1, 0, 1, 0], ["a", "a", "<b>", "<b>"])
    assert np.isnan(report.recall["<b>"]) and report.false_positive_rate["<b>"] == 0.5
    assert "undefined" in repr(report) and "&lt;b&gt;" in report._repr_html_()


def test_groups_are_sorted_and_the_last_needs_no_cleared_case():
    report = group_report([1, 0, 0], [1, 0, 1], ["b", "a", "a"])
    assert list(report.cases.items()) == [("a", 2), ("b", 1)] and report.index.name == "group"


def test_each_class_against_the_rest_agrees_with_scikit_learn():
    y, predicted = list("aaabbccc"), list("abcbaccb")
    counts = against_the_rest(sk.confusion_matrix(y, predicted))
    expected = sk.multilabel_confusion_matrix(y, predicted).reshape(3, 4).T
    np.testing.assert_array_equal([counts.tn, counts.fp, counts.fn, counts.tp], expected)
    assert class_report(y, predicted).support.tolist() == [3, 2, 3, 8, 8, 8]


def test_small_bands_by_hand():
    y, p = np.array([True, False, True]), np.array([0.1, 0.6, 0.8])
    table = calibration_table(y, p, bins=2)
    assert table.predicted.tolist() == approx([0.1, 0.7]) and table.positives.tolist() == [1, 1]
    assert table.index.name == "score"
    # Left to itself it makes ten bands, and one positive of one case is at least 5%.
    assert bands(y, p)["low"][[1, 8, 9]] == approx([0.05, 0.05, np.nan], nan_ok=True)
    assert len(bands(y, p)["low"]) == 10


def test_bands_do_not_inherit_the_limits_of_the_scores_type():
    table = calibration_table(np.ones(3001), np.full(3001, 0.75, np.float16), bins=1)
    assert table.predicted.item() == 0.75
    with pytest.warns(UserWarning, match="only 0 and 1"):
        assert calibration_table([0, 1, 1], [0, 0, 1], bins=2).cases.tolist() == [2, 1]


def test_an_undefined_value_does_not_undo_rounding_and_a_long_table_is_cut():
    report = class_report(list("aab"), list("aaa")).round(5)
    assert " 0.66667 " in repr(report) and " 0.66667 " in repr(report.convert_dtypes())
    for bins in (60, 61):
        table = calibration_table([0, 1], [0.2, 0.7], bins=bins)
        assert ("..." in repr(table)) == ("..." in table._repr_html_()) == (bins > 60)
