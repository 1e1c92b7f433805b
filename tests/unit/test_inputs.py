"""What the metrics accept, and what they say about the rest."""

import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from pytest import approx
from sklearn.metrics import average_precision_score, roc_auc_score

import lessons_lib as lib
from lessons_lib import Confusion, confusion, roc_auc
from lessons_lib.metrics import inputs
from tests.strategies import scored

Y, S = [0, 1, 0, 1], [0.2, 0.6, 0.4, 0.9]
CODINGS = {
    "list": (lambda y: y.tolist(), None),
    "int8": (lambda y: y.astype("int8"), None),
    "float": (lambda y: y.astype(float), None),
    "signs": (lambda y: 2 * y - 1, None),
    "object": (lambda y: y.astype(object), None),
    "column": (lambda y: y[:, None], None),
    "polars": (pl.Series, None),
    "decimals": (lambda y: [Decimal(int(v)) for v in y], None),
    "frame": (pd.DataFrame, None),
    "nullable bool": (lambda y: pd.Series(y, dtype="boolean"), None),
    "nullable int": (lambda y: pd.Series(y * 1, dtype="Int64"), None),
    "odd index": (lambda y: pd.Series(y, index=np.arange(len(y))[::-1] + 1), None),
    "zero": (lambda y: 1 - y, 0),
    "one and two": (lambda y: y + 1, 2),
    "words": (lambda y: np.where(y, "fraud", "ok"), "fraud"),
    "word list": (lambda y: np.where(y, "fraud", "ok").tolist(), "fraud"),
    "categories": (lambda y: pd.Series(np.where(y, "a", "b"), dtype="category"), "a"),
}


@pytest.mark.parametrize("coding", CODINGS)
@given(scored())
def test_every_label_type_agrees_with_scikit_learn(coding, case):
    (y, score), (code, positive) = case, CODINGS[coding]
    column = pd.Series(score, dtype="Float64")
    assert roc_auc(code(y), column, positive=positive) == approx(roc_auc_score(y, score))
    ours = lib.average_precision(code(y), score.tolist(), positive=positive)
    assert ours == approx(average_precision_score(y, score))
    assert confusion(code(y), code(score > 0.4), positive=positive) == confusion(y, score > 0.4)


def test_a_column_against_a_flat_array_is_not_broadcast():
    y = np.array([1, 0, 1, 1, 0])
    assert confusion(y, y[:, None]).accuracy == 1


def test_a_mask_beside_named_classes_means_flagged():
    counts = confusion(["ok", "fraud", "ok"], [False, True, True], positive="fraud")
    assert counts == Confusion(tp=1, fn=0, fp=1, tn=1)


BAD = [
    (lambda: roc_auc(Y, S[:3]), "lengths differ: y_true has 4, y_score has 3"),
    (lambda: roc_auc([], []), "y_true is empty"),
    (lambda: roc_auc(Y, [0.2, np.nan, 0.4, 0.9]), "missing value at position 1"),
    (lambda: roc_auc(Y, [0.2, 0.3, -np.inf, 0.9]), "infinite value at position 2"),
    (lambda: roc_auc([0, 1, None, 1], S), "y_true has a missing value at position 2"),
    (lambda: roc_auc(["a", "b", "a", np.nan], S, positive="a"), "missing value at position 3"),
    (lambda: roc_auc(pd.Series([True, None] * 2, dtype="boolean"), S), "missing .* position 1"),
    (lambda: roc_auc(Y, np.ma.masked_equal(S, 0.4)), "missing value at position 2"),
    (lambda: roc_auc(Y, np.column_stack([S, S])), r"predict_proba.*\[:, 1\]"),
    (lambda: roc_auc(Y, np.ones((4, 3))), r"shape \(4, 3\)"),
    (lambda: roc_auc(Y, [[1], [1, 2], [1], [1]]), "uneven"),
    (lambda: roc_auc(Y, pd.Series([[1], [2]] * 2)), "holds lists"),
    (lambda: roc_auc(Y, [Decimal("NaN"), *S[1:]]), "missing value at position 0"),
    (lambda: roc_auc(Y, pl.Series([0.1, None, 0.2, 0.3])), "missing value at position 1"),
    (lambda: lib.auc_interval(Y, S, method="x"), "method must be one of"),
    (lambda: roc_auc(Y, 0.5), "is one float"),
    (lambda: roc_auc(Y, ["0.2", "0.6", "0.4", "0.9"]), "must hold numbers.*position 0"),
    (lambda: roc_auc(S, Y), "swapped"),
    (lambda: confusion(Y, S), "holds scores.*threshold"),
    (lambda: roc_auc([1, 2, 1, 2], S), "labels are 1, 2.*positive=1 or positive=2"),
    (lambda: confusion(["ok", "fraud"], ["ok", "ok"]), "'ok', 'fraud'.*positive="),
    (lambda: roc_auc(["a", "b"] * 2, S, positive="A"), "not among the labels"),
    (lambda: confusion(Y, [0, 1, 2, 1]), "two classes, but found 0, 1, 2"),
    (lambda: confusion(Y, [True] * 4, positive=0), "could mean flagged or class 1"),
    (lambda: Confusion(tp=-1, fn=0, fp=0, tn=0), "tp must be a number from 0 up"),
    (lambda: Confusion(tp=1.5, fn=0, fp=0, tn=0), "whole number"),
    (lambda: confusion(Y, Y).fbeta(-1), "beta"),
    (lambda: lib.sweep(Y, S).at(np.nan), "threshold must be a number"),
    (lambda: lib.best_threshold(Y, S, "auc"), "one of 'accuracy'"),
    (lambda: lib.best_threshold(Y, S, "f1", min_recall=95), "from 0 to 1"),
    (lambda: lib.best_threshold([0] * 4, S, "f1"), "no positives"),
    (lambda: lib.cheapest_threshold(Y, S, fp_cost=-1, fn_cost=1), "fp_cost .* from 0 up"),
    (lambda: lib.cheapest_threshold(Y, S, fp_cost=1, fn_cost=np.inf), "fn_cost"),
    (lambda: lib.brier_score(Y, [0.2, 1.5, 0.4, 0.9]), "probabilities.*position 1"),
    (lambda: lib.calibration_table(Y, [-2, 1, 0.4, 0.9]), "probabilities.*position 0"),
    (lambda: lib.calibration_table(Y, S, bins=0), "bins"),
    (lambda: lib.proportion_interval(5, 3), "more than n"),
    (lambda: lib.proportion_interval(1, 3, level=95), "level must lie between 0 and 1"),
    (lambda: lib.auc_interval(Y, S, level=1), "level"),
    (lambda: lib.compare_auc(Y, S, S[:2]), "score_b has 2"),
    (lambda: lib.bootstrap_interval(Y, S, "f1"), "needs a threshold"),
    (lambda: lib.bootstrap_interval(Y, S, "roc_auc", threshold=0.5), "leave that out"),
    (lambda: lib.bootstrap_interval(Y, S, "roc_auc", level=0), "level"),
    (lambda: lib.bootstrap_interval(Y, S, "roc_auc", resamples=3), "resamples"),
    (lambda: lib.class_report(["1", "2"], [1, 2]), "mix text and numbers"),
    (lambda: lib.class_report(["macro", "b"], ["b", "b"]), "Rename"),
    (lambda: lib.class_report(Y, S), "holds scores"),
    (lambda: lib.group_report(Y, Y, ["a", None, "a", "b"]), "groups has a missing value"),
    (lambda: lib.group_report([0] * 1001, [0] * 1001, range(1001)), "groups has 1,001 values"),
    (lambda: lib.class_report(range(3001), range(3001)), "3,001 classes"),
    (lambda: lib.class_report(S, Y), "y_true holds scores.*swapped"),
    (lambda: lib.calibration_table(Y, S, bins=1001), "bins .* from 1 to 1000"),
    (lambda: lib.brier_score(Y, [0, 1, 1.5, 0.9]), "probabilities.*position 2"),
    (lambda: lib.best_threshold(Y, S, "false_positive_rate"), "not 'false_positive_rate'"),
    (lambda: lib.best_threshold([1] * 4, S, "mcc"), "undefined at every threshold"),
    (lambda: confusion([1, 1], [1, 1], positive=[1]), r"positive=\[1\] is not among"),
    (lambda: confusion(range(10), range(10)), "found 0, 1, 2, 3, 4, 5 and 4 more"),
    (lambda: lib.evaluate(Y, {}), "at least one model"),
]


@pytest.mark.parametrize(("call", "message"), BAD, ids=[message for _, message in BAD])
def test_bad_input_names_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_predictions_passed_as_scores_warn():
    with pytest.warns(UserWarning, match="looks like predictions"):
        assert roc_auc([0, 0, 0, 1, 1, 1], [0, 0, 0, 0, 0, 1]) == approx(2 / 3)


@pytest.mark.parametrize(
    "call",
    [
        lib.brier_score,
        lib.calibration_table,
        lib.auc_interval,
        lib.explore_threshold,
        lib.plots.roc_curves,
        lambda y, s: lib.best_threshold(y, s, "f1"),
        lambda y, s: lib.compare_auc(y, S, s),
        lambda y, s: lib.group_report([0] * 4, [0] * 4, s, positive=1),
    ],
)
def test_a_warning_points_at_the_callers_line(call):
    with pytest.warns(UserWarning) as caught:
        call(Y, [0, 1, 1, 1])
    assert {warning.filename for warning in caught} == {__file__}


@pytest.mark.parametrize("kind", [Decimal, Fraction])
def test_exact_numbers_are_scores_too(kind):
    scores = [kind(text) for text in ("0.2", "0.6", "0.7", "0.9")]
    assert roc_auc(Y, scores) == 0.75 and lib.sweep(Y, scores).at(kind("0.6")).tp == 2


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_any_data_frame_holds_several_models(frame):
    models = frame({"a": S, "b": S[::-1]})
    found = lib.evaluate(Y, models).to_dict()["models"]
    assert {name: model["roc_auc"]["estimate"] for name, model in found.items()} == {"a": 1, "b": 0}
    assert "a, ROC-AUC 1.000; b, ROC-AUC 0.000" in repr(lib.plots.roc_curves(Y, models))


SERIES, BACKWARDS = pd.Series(Y), pd.Series(S)[::-1]
REORDERED = {
    "metric": lambda: roc_auc(SERIES, BACKWARDS),
    "one column": lambda: roc_auc(SERIES, BACKWARDS.to_frame()),
    "flags": lambda: confusion(SERIES, BACKWARDS > 0.5),
    "classes": lambda: lib.class_report(SERIES, SERIES[::-1]),
    "groups": lambda: lib.group_report(SERIES, Y, SERIES[::-1]),
    "flags and groups": lambda: lib.group_report(Y, SERIES, SERIES[::-1]),
    "last of three": lambda: lib.group_report(SERIES, SERIES, SERIES[::-1]),
    "two models": lambda: lib.compare_auc(Y, pd.Series(S), BACKWARDS),
    "plot": lambda: lib.plots.pr_curves(Y, {"a": pd.Series(S), "b": BACKWARDS}),
    "explorer": lambda: lib.explorers.explore_groups(SERIES, S, SERIES[::-1]),
    "report": lambda: lib.evaluate(SERIES, BACKWARDS.to_frame()),
}


@pytest.mark.parametrize("way", REORDERED)
def test_the_same_index_in_another_order_is_refused_with_both_cures(way):
    with pytest.raises(ValueError, match=r"different orders.*sort_index.*to_numpy"):
        REORDERED[way]()


def test_both_cures_work_and_unrelated_indexes_pair_by_position():
    assert roc_auc(SERIES.sort_index(), BACKWARDS.sort_index()) == 1
    assert roc_auc(SERIES.to_numpy(), BACKWARDS.to_numpy()) == 0
    for index in ([3, 2, 1, 7], [0, 0, 1, 1], list("abcd"), [[0, 0, 1, 1], [0, 1, 0, 1]]):
        assert roc_auc(SERIES, pd.Series(S, index=index)) == 1
        assert roc_auc(pd.Series(Y, index=index), pd.Series(S)) == 1


def test_indexes_that_differ_only_near_the_end_pair_by_position():
    assert roc_auc(pd.Series(Y * 10), pd.Series(S * 10, index=[*range(39), 99])) == 1


NUMPY_ALONE = """
import sys

class Nothing_else:
    def find_spec(self, name, *_):
        if name.split(".")[0] not in {"numpy", "lessons_lib", *sys.stdlib_module_names}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, Nothing_else())
import lessons_lib as lib

y, s = ["a", "b", "a", "b"], [0.2, 0.6, 0.7, 0.9]
for call in (lib.roc_auc, lib.average_precision, lib.sweep, lib.brier_score, lib.auc_interval):
    repr(call(y, s, positive="b"))
lib.confusion(y, y, positive="b"), lib.compare_auc(y, s, s, positive="b")
lib.best_threshold(y, s, "f1", positive="b"), lib.bootstrap_interval(y, s, "roc_auc", positive="b")
lib.cheapest_threshold(y, s, fp_cost=1, fn_cost=2, positive="b"), lib.proportion_interval(1, 2)
all_of_them = [getattr(lib.exercises, name) for name in lib.exercises.__all__]
print({exercise.check(exercise.answer).outcome for exercise in all_of_them})
"""


def test_the_metrics_and_exercises_need_numpy_alone():
    done = subprocess.run([sys.executable, "-c", NUMPY_ALONE], capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", "{'Correct'}\n")


def test_a_positive_that_never_occurs_warns():
    with pytest.warns(UserWarning, match="none is 'fraud'"):
        assert confusion(["ok"], ["ok"], positive="fraud").tn == 1


@pytest.mark.parametrize(
    "call",
    [
        lib.sweep,
        lib.brier_score,
        lib.calibration_table,
        lib.auc_interval,
        partial(lib.compare_auc, score_b=S[::-1]),
        partial(lib.bootstrap_interval, metric="roc_auc"),
        partial(lib.best_threshold, metric="f1"),
        partial(lib.cheapest_threshold, fp_cost=1, fn_cost=2),
    ],
)
def test_every_function_takes_a_named_positive_class(call):
    assert repr(call(["ok", "fraud"] * 2, S, positive="fraud")) == repr(call(Y, S))


def test_each_limit_is_itself_allowed():
    assert len(lib.group_report([0] * 1000, [0] * 1000, range(1000))) == 1000
    assert lib.class_report(range(3000), range(3000)).support["micro"] == 3000
    assert [len(lib.calibration_table(Y, S, bins=bins)) for bins in (1, 1000)] == [1, 1000]
    assert lib.bootstrap_interval(Y, S, "roc_auc", resamples=100).estimate == 1


@pytest.mark.parametrize(("name", "shown"), [("forest", "forest"), ("", "model"), (None, "model")])
def test_one_column_gives_its_name_to_the_model(name, shown):
    assert list(lib.evaluate(Y, pd.Series(S, name=name)).to_dict()["models"]) == [shown]


def test_two_columns_add_up_to_one_even_after_rounding_to_two_places():
    assert inputs.add_up_to_one([np.array([0.33, 0.8]), np.array([0.66, 0.2])])
    assert not inputs.add_up_to_one([np.array([0.33, 0.8]), np.array([0.65, 0.2])])


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([0.2, 1.0000001], [0.2, 1]),
        ([-1e-6, 0.7], [0, 0.7]),
        ([0.2, 1.00001], [0.2, 1.00001]),
        ([-1e-5, 0.7], [-1e-5, 0.7]),
        ([-1e-7, 0.1 - 1e-7], [-1e-7, 0.1 - 1e-7]),  # On a small scale, that may not be rounding.
    ],
)
def test_only_a_rounding_error_is_brought_back_between_0_and_1(scores, expected):
    assert inputs.nearly_probabilities(np.array(scores)).tolist() == expected


@pytest.mark.filterwarnings("error")
def test_unsigned_scores_are_reported_on_without_overflow():
    report = lib.evaluate(Y, np.uint8([2, 6, 7, 9]))
    assert report.to_dict()["models"]["model"]["roc_auc"]["estimate"] == 0.75


def test_a_warning_reaches_a_caller_that_is_in_no_module():
    with pytest.warns(UserWarning, match="looks like predictions"):
        eval("roc_auc(Y, Y)", {"roc_auc": roc_auc, "Y": Y})
