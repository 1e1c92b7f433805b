"""The cell that lesson 15 hands over, with only its first lines changed."""

import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.datasets import load_breast_cancer, load_digits

from lessons_lib.course import contents, lessons


def run(**first_lines):
    (cell,) = (
        c for c in lessons.read(contents.LESSONS[15].path).cells if lessons.tagged(c, "to-copy")
    )
    exec(cell.source.split("\n", 3)[3], first_lines)
    return first_lines


def words():
    X, digit = load_digits(return_X_y=True)
    return X[:, 24:40], pd.Series(digit).map({8: "eight"}).fillna("other"), "eight"


def coded_0():
    X, code = load_breast_cancer(return_X_y=True, as_frame=True)
    return X[["mean radius", "mean texture"]], code, 0


@pytest.mark.parametrize(("table", "floor"), [(words, 0.4), (coded_0, 0.8), (coded_0, 0.9)])
def test_it_finds_the_named_class_and_keeps_its_floor(table, floor):
    X, labels, positive = table()
    found = run(X=X, labels=labels, positive=positive, floor=floor)
    right = (labels[found["y_test"].index] == positive)[found["flagged"]]
    assert binomtest(right.sum(), len(right), floor, "less").pvalue > 0.05
    assert right.sum() > 0.4 * found["y_test"].sum()


def test_it_stops_at_a_wrong_label_or_a_floor_that_cannot_be_kept():
    X, labels, positive = words()
    with pytest.raises(AssertionError, match="spelling"):
        run(X=X, labels=labels, positive="Eight", floor=0.4)
    with pytest.raises(AssertionError, match="No threshold keeps"):
        run(X=X[:, :2], labels=labels, positive=positive, floor=0.9)
    with pytest.raises(AssertionError, match="labels are missing"):
        run(X=X, labels=labels.mask(labels.index == 3), positive=positive, floor=0.4)
