"""What is plotted is what was computed. nbval never looks at a picture."""

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.patches import Polygon, Rectangle
from pytest import approx
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from lessons_lib import Confusion, plots, proportion_interval
from lessons_lib.wording import decimal, exact, percent
from tests.gallery import columns

Y, S = np.array([1, 0, 1, 1, 0, 0], dtype=bool), np.array([0.9, 0.8, 0.6, 0.4, 0.4, 0.1])


def axes(picture):
    return picture.figure.axes[0]


@pytest.mark.parametrize(
    ("name", "label", "model"),
    [("cancer", "is_malignant", "two_features"), ("fraud", "is_fraud", "extra_trees")],
)
def test_the_drawn_curves_enclose_scikit_learns_areas(name, label, model):
    y, score = columns(name, label, model)
    for plot, area in (
        (plots.roc_curves, sk.roc_auc_score),
        (plots.pr_curves, sk.average_precision_score),
    ):
        x, height = axes(plot(y, {"m": score})).lines[1].get_data()
        assert np.trapezoid(height, x) == approx(area(y, score), abs=0.003)
    assert axes(plots.pr_curves(y, {"m": score})).lines[0].get_ydata() == approx([y.mean()] * 2)


def test_one_column_needs_no_dict_and_none_is_an_error():
    assert "risk, ROC-AUC 0.722" in repr(plots.roc_curves(Y, pd.Series(S, name="risk")))
    with pytest.raises(ValueError, match="at least one model"):
        plots.pr_curves(Y, {})


def test_a_mark_sits_at_its_threshold():
    mark = axes(plots.pr_curves(Y, {"m": S}, mark={"m": 0.6})).lines[-1]
    assert mark.get_xydata()[0] == approx([2 / 3, 2 / 3])


def test_the_close_up_follows_the_roc_curve():
    y, score = columns("fraud", "is_fraud", "logistic")
    x, height = axes(plots.roc_close_up(y, {"m": score})).lines[1].get_data()
    assert height == approx(np.interp(x, *sk.roc_curve(y, score)[:2]))


def test_reliability_dots():
    y, p = columns("credit", "defaulted", "boosting")
    observed, predicted = calibration_curve(y, p, n_bins=10, strategy="uniform")
    drawn = axes(plots.reliability(y, {"m": p})).lines[1].get_xydata()
    np.testing.assert_allclose(drawn, np.column_stack([predicted, observed]))


def test_people_stand_in_their_own_cells():
    y, score = columns("patients", "has_cancer", "score")
    points = np.vstack([line.get_xydata() for line in axes(plots.people(y, score >= 0.5)).lines])
    cells, sizes = np.unique(points.astype(int), axis=0, return_counts=True)
    found = dict(zip(map(tuple, cells.tolist()), sizes, strict=True))
    assert found == {(0, 1): 45, (1, 1): 5, (0, 0): 10, (1, 0): 40}


def test_the_matrix_puts_each_count_in_its_cell():
    texts = axes(plots.matrices({"m": Confusion(tp=1, fn=2, fp=3, tn=4)})).texts
    cells = {text.get_text(): tuple(map(int, text.get_position())) for text in texts}
    assert [cells[key] for key in "1234"] == [cells[key] for key in ("TP", "FN", "FP", "TN")]
    assert [cells[key] for key in "1234"] == [(0, 1), (1, 1), (0, 0), (1, 0)]


def test_the_class_matrix_has_actual_classes_in_rows():
    texts = axes(plots.class_matrix(list("aab"), list("bbb"))).texts
    assert {t.get_position(): t.get_text() for t in texts}[1, 0] == "2"


def test_the_crowd_boxes_the_flagged():
    ax = axes(plots.crowd(Y, S >= 0.5))
    assert [round(box.get_center()[0]) for box in ax.patches if type(box) is Rectangle] == [0, 1, 2]
    assert ax.lines[0].get_xdata().tolist() == [0, 2, 3]


def test_the_lineup_tags_each_outcome():
    texts = [text.get_text() for text in axes(plots.lineup(Y, S, threshold=0.6)).texts]
    assert texts[-6:] == ["TN", "TN", "FN", "TP", "FP", "TP"]


def test_the_shaded_pairs_add_up_to_the_auc():
    shapes = [shape.get_xy() for shape in axes(plots.pairs(Y, S)).patches if type(shape) is Polygon]
    area = sum(abs(np.trapezoid(corners[:, 1], corners[:, 0])) for corners in shapes)
    assert area / 9 == approx(sk.roc_auc_score(Y, S))


def test_score_bars_hold_each_class():
    veils = [s for s in axes(plots.scores(Y, S, threshold=0.5)).patches if type(s) is Polygon]
    for veil, members in zip(veils, (Y, ~Y), strict=True):
        corners = veil.get_xy()[1:-2:2]
        assert corners[corners[:, 1] != 0, 0] == approx(np.sort(S[members]))


def test_bars_lines_intervals_and_histogram():
    table = pd.DataFrame({"a": [0.2, np.nan], "b": [0.5, 1]}, [0.1, 0.3])
    ax = axes(plots.bars(table))
    assert [bar.get_width() for bar in ax.patches if bar.get_animated()] == [0.2, 0.5, 0, 1]
    assert "undefined" in [text.get_text() for text in ax.texts]
    assert axes(plots.lines(table, xlabel="x")).lines[1].get_xydata().tolist() == [
        [0.1, 0.5],
        [0.3, 1],
    ]
    line = axes(plots.intervals({"a": proportion_interval(81, 263)}, xlabel="x")).lines[0]
    assert line.get_xdata() == approx([0.2553, 0.3662], abs=1e-4)
    bars = axes(plots.histogram([0.1, 0.2, 0.2], xlabel="x", ylabel="y")).containers[0]
    assert [bar.get_height() for bar in bars] == [1, 2]


def test_drawing_neither_reads_nor_changes_the_learners_settings():
    plain = plots.bars({"a": 0.5}).encoded("png")
    with matplotlib.rc_context({"figure.facecolor": "black", "savefig.bbox": "tight"}):
        before = dict(matplotlib.rcParams)
        assert plots.bars({"a": 0.5}).encoded("png") == plain
        assert dict(matplotlib.rcParams) == before


def test_numbers_are_never_rounded_into_certainty():
    written = [percent(x) for x in (0, 1e-5, 0.0017, 0.818, 0.99996, 1, np.nan)]
    assert written == ["0%", "0.001%", "0.17%", "81.8%", "99.996%", "100%", "undefined"]
    assert (percent(0.2175), decimal(0.2175), decimal(-1e-9)) == ("21.8%", "0.218", "0.000")
    assert [exact(x) for x in (0.5, 1.0, 0.00003, -20.0)] == ["0.5", "1", "0.00003", "-20"]
