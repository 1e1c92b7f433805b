import math
from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import binom, binomtest, mannwhitneyu, norm
from sklearn import metrics as sk

from lessons_lib import (
    Confusion,
    auc_interval,
    bootstrap_interval,
    compare_auc,
    load_cancer,
    proportion_interval,
    sweep,
)
from lessons_lib.metrics import areas
from lessons_lib.metrics.areas import Comparison
from lessons_lib.metrics.bootstrap import f1_cells, ranking_cells, redraw, resampled
from lessons_lib.metrics.chance import guessing_p_value, sign_test
from lessons_lib.metrics.intervals import Interval, around_average_precision, metric_interval
from tests.benchmarks.coverage import coverage, pr_interval, widths
from tests.strategies import scored

no_width = pytest.mark.filterwarnings("ignore:These rows show no variation")


@pytest.mark.parametrize(
    ("successes", "n", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611)],
)
def test_newcombe_1998(successes, n, low, high):
    interval = proportion_interval(successes, n)
    assert (interval.low, interval.high) == approx((low, high), abs=5e-5)


@given(st.integers(1, 60), st.floats(0, 1), st.sampled_from([0.5, 0.9, 0.99]))
def test_wilson_agrees_with_scipy_and_the_default_differs_only_for_one_case(n, part, level):
    k = round(part * n)
    theirs = binomtest(k, n).proportion_ci(level, method="wilson")
    plain = proportion_interval(k, n, level=level, method="wilson")
    assert (plain.estimate, plain.low, plain.high) == approx((k / n, *theirs))
    exact_low = binomtest(k, n, alternative="greater").proportion_ci(level).low
    exact_high = binomtest(k, n, alternative="less").proportion_ci(level).high
    ours = proportion_interval(k, n, level=level)
    assert ours.low == approx(min(theirs.low, exact_low) if k == 1 else theirs.low)
    assert ours.high == approx(max(theirs.high, exact_high) if k == n - 1 else theirs.high)


@pytest.mark.parametrize("n", [20, 30, 50, 100])
def test_a_share_is_covered_whatever_its_true_value(n):
    ends = [proportion_interval(k, n) for k in range(n + 1)]
    true = np.linspace(0.0005, 0.9995, 1000)
    held = sum(
        binom.pmf(k, n, true) * ((end.low <= true) & (true <= end.high))
        for k, end in enumerate(ends)
    )
    assert held.min() > 0.89 and held.mean() > 0.95


def test_each_count_metric_rests_on_its_own_cases():
    counts = Confusion(tp=45, fn=5, fp=10, tn=40)
    fractions = {"accuracy": (85, 100), "precision": (45, 55), "recall": (45, 50)}
    for name, (k, n) in (
        fractions | {"false_positive_rate": (10, 50), "specificity": (40, 50), "npv": (40, 45)}
    ).items():
        assert metric_interval(counts, name, 0.8) == proportion_interval(k, n, level=0.8)
    low, high = binomtest(45, 60).proportion_ci(0.8, method="wilson")
    f1 = metric_interval(counts, "f1", 0.8)
    assert (f1.low, f1.high) == approx((2 * low / (1 + low), 2 * high / (1 + high)))


def test_intervals_stay_in_range():
    assert proportion_interval(9, 9).low == approx(0.70085, abs=5e-6)
    assert proportion_interval(9, 9).high == 1
    interval = auc_interval([0, 0, 0, 0, 1, 1, 1, 1], [1, 2, 3, 5, 4, 6, 7, 8], method="delong")
    assert (interval.low, interval.high) == (approx(0.76426, abs=5e-6), 1)


def test_hanley_and_mcneil_1982():
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    interval = auc_interval([0] * 58 + [1] * 51, ratings, method="delong")
    assert interval.estimate == approx(0.8932, abs=5e-5)
    assert (interval.low, interval.high) == approx((0.83295, 0.95339), abs=5e-6)


def all_pairs(y, score):
    return (score[y, None] > score[~y]) + (score[y, None] == score[~y]) / 2


def covariance(y, a, b):
    """DeLong's covariance of two AUCs, straight from the table of pairs."""
    tables = all_pairs(y, a), all_pairs(y, b)
    by_positive, by_negative = (np.cov([t.mean(axis=k) for t in tables]) for k in (1, 0))
    return by_positive / y.sum() + by_negative / (~y).sum()


@no_width
@given(scored(each_class=2, models=2))
def test_delong_agrees_with_all_pairs(case):
    y, a, b = case
    spread, z = covariance(y, a, b), norm.ppf(0.95)
    area, reach = all_pairs(y, a).mean(), z * math.sqrt(spread[0, 0])
    interval = auc_interval(y, a, level=0.9, method="delong")
    assert (interval.low, interval.high) == approx((max(area - reach, 0), min(area + reach, 1)))
    gap, variance = area - all_pairs(y, b).mean(), spread.trace() - 2 * spread[0, 1]
    ours = compare_auc(y, a, b, level=0.9, method="delong")
    assert ours.estimate == approx(gap)
    if variance > 1e-12:
        assert ours.low == approx(max(gap - z * math.sqrt(variance), -1))
        assert ours.p_value == approx(2 * norm.sf(abs(gap) / math.sqrt(variance)))


@given(scored(each_class=2, models=2), st.sampled_from([0.8, 0.95]))
def test_the_default_intervals_follow_their_documented_formulas(case, level):
    y, a, b = case
    spread, z = covariance(y, a, b), norm.ppf((1 + level) / 2)
    p, k = all_pairs(y, a).mean(), min(y.sum(), (~y).sum())
    n = (p * (1 - p) + 1 / k) / (spread[0, 0] + 1 / k**2)
    # Wilson's ends are the two roots x of (p - x)^2 = z^2 x (1 - x) / n.
    roots = sorted(np.roots([1 + z**2 / n, -2 * p - z**2 / n, p**2]))
    ours = auc_interval(y, a, level=level)
    assert [ours.low, ours.high] == approx(roots, abs=1e-9)
    gap = compare_auc(y, a, b, level=level)
    reach = z * math.sqrt(spread.trace() - 2 * spread[0, 1] + 0.5 / k**2 + gap.estimate**2 / k)
    assert (gap.low, gap.high) == approx(np.clip(gap.estimate + np.array([-reach, reach]), -1, 1))


@no_width
@given(scored(each_class=2, models=2), st.sampled_from(areas.METHODS), st.floats(0.05, 0.99))
def test_a_p_value_never_disagrees_with_its_interval(case, method, level):
    gap = compare_auc(*case, level=level, method=method)
    assert (gap.p_value < 1 - level) == (not gap.low <= 0 <= gap.high)


@given(scored(each_class=2))
def test_pulls_on_average_precision_are_what_leaving_a_row_out_gives(case):
    y, score = case
    pulls, whole = areas.pr_pulls(sweep(y, score)), sk.average_precision_score(y, score)
    without = np.array(
        [sk.average_precision_score(np.delete(y, at), np.delete(score, at)) for at in range(len(y))]
    )
    assert pulls.by_case(y, areas.places(score)) == approx(whole - without, abs=1e-12)
    assert pulls[:3] == approx((whole, np.square(whole - without).sum(), y.sum()))


def test_only_the_published_method_can_have_no_width():
    y, score = [0, 0, 1, 1], [2, 3, 4, 5]
    with pytest.warns(UserWarning, match="no width"):
        assert compare_auc(y, score, score, method="delong") == Comparison(0, 0, 0, 1)
    assert compare_auc(y, score, score).high == approx(1.96 * math.sqrt(0.5) / 2, abs=1e-4)
    assert math.isnan(auc_interval([0, 0, 1], [2, 3, 4], method="delong").low)
    assert math.isnan(compare_auc([0, 0, 1], [2, 3, 4], [4, 3, 2], method="delong").p_value)


@pytest.mark.parametrize("call", [auc_interval, lambda y, s: bootstrap_interval(y, s, "roc_auc")])
def test_a_perfect_sample_is_worth_its_smaller_class_and_one_class_is_undefined(call):
    for y in (np.arange(100) >= 80, np.arange(100) >= 20):
        assert call(y, np.arange(100)).low == approx(proportion_interval(20, 20).low)
    assert repr(call([1, 1], [2, 3])) == repr(call([0, 0], [2, 3])) == "undefined"


@pytest.mark.parametrize(
    ("interval", "written"),
    [
        (Interval(1, 0.99962, 1), "1.000 (0.9996 to 1.000)"),
        (Interval(0.5, 0.4999, 0.5002), "0.5000 (0.4999 to 0.5002)"),
        (Comparison(2e-4, 1e-4, 3e-4, 1e-5), "0.0002 (0.0001 to 0.0003), p < 0.001"),
        (Comparison(0.1, 0.00002, 0.2, 0.04996), "0.100 (0.00002 to 0.200), p = 0.04996"),
        (Comparison(0.2, 0.1, 0.3, 0.001), "0.200 (0.100 to 0.300), p = 0.001"),
        (Interval(0.5, math.nan, math.nan), "0.500 (no interval)"),
        (Comparison(0.5, math.nan, math.nan, math.nan), "0.500 (no interval)"),
    ],
)
def test_rounding_never_changes_what_an_interval_says(interval, written):
    assert repr(interval) == written


REFERENCES = {
    "roc_auc": sk.roc_auc_score,
    "average_precision": sk.average_precision_score,
    "f1": lambda y, score: sk.f1_score(y, score >= 0.5),
}


@pytest.mark.parametrize("metric", ["roc_auc", "average_precision"])
@given(scored())
def test_a_resample_of_cells_scores_like_the_same_rows(metric, case):
    y, score = case
    positives, negatives, measure = ranking_cells(y, score, metric)
    times = np.random.default_rng(0).integers(0, 3, len(y))
    times[[y.argmax(), y.argmin()]] += 1

    def recount(sizes, members):
        in_order = times[members][np.argsort(score[members])]
        return np.array([part.sum() for part in np.split(in_order, sizes.cumsum()[:-1])])

    expected = REFERENCES[metric](y.repeat(times), score.repeat(times))
    assert measure(recount(positives, y), recount(negatives, ~y)) == approx(expected)


def test_cells_are_drawn_as_rows_would_be():
    sizes = np.array([0, 1, 3, 15, 16, 200, 2, 40, 90])
    draws = redraw(sizes, np.random.default_rng(0))
    counts = np.vstack([next(draws) for _ in range(40)])
    assert (counts.sum(axis=1) == sizes.sum()).all()
    assert counts.mean(axis=0) == approx(sizes, rel=0.03)
    assert counts.var(axis=0) == approx(sizes * (1 - sizes / sizes.sum()), rel=0.05)


@pytest.mark.parametrize("metric", REFERENCES)
def test_the_bootstrap_agrees_with_a_plain_loop(metric):
    rng = np.random.default_rng(1)
    y = rng.random(400) < 0.2
    score = (rng.normal(size=400) + y).round(1)
    loop = [REFERENCES[metric](y[r], score[r]) for r in rng.integers(400, size=(1000, 400))]
    options = {"threshold": 0.5} if metric == "f1" else {}
    interval = bootstrap_interval(y, score, metric, **options)
    assert interval.estimate == approx(REFERENCES[metric](y, score))
    assert [interval.low, interval.high] == approx(np.quantile(loop, [0.025, 0.975]), abs=0.02)
    half = bootstrap_interval(y, score, metric, level=0.5, **options)
    assert [half.low, half.high] == approx(np.quantile(loop, [0.25, 0.75]), abs=0.01)
    assert interval == bootstrap_interval(y[::-1], score[::-1], metric, **options)
    assert interval != bootstrap_interval(y, score, metric, seed=1, **options)


def test_the_bootstrap_lets_the_prevalence_vary():
    # With one score for all, average precision is the prevalence. Stratifying would pin it.
    cells = ranking_cells(np.arange(400) < 100, np.full(400, 0.3), "average_precision")
    assert resampled(cells, 2000, 0).std() == approx(math.sqrt(0.25 * 0.75 / 400), rel=0.05)


def pr_ends(y, score, resampling=False):
    if resampling:
        return astuple(bootstrap_interval(y, score, "average_precision", resamples=200))
    return astuple(pr_interval(y, score, None, None))


@pytest.mark.parametrize("resampling", [False, True])
def test_pr_auc_is_pinned_down_at_both_ends_of_the_scale(resampling):
    cancer = load_cancer().query("split == 'test'")
    assert pr_ends(cancer.is_malignant, cancer.logistic, resampling)[1] > 0.8
    rows = np.arange(10_000)
    assert pr_ends(rows % 500 == 0, rows, resampling)[2] < 0.05


@st.composite
def rankings(draw):
    """The truth in rising order of score, from a useless model to a perfect one."""
    rng, positives = np.random.default_rng(draw(st.integers(0, 999))), draw(st.integers(20, 200))
    y = np.arange(positives * draw(st.sampled_from([2, 5, 50]))) < positives
    return y[np.argsort(rng.normal(size=len(y)) + draw(st.floats(0, 7)) * y)]


@given(rankings())
def test_no_interval_is_absurdly_wide(y):
    # A share of k cases is known to within about 1 / sqrt(k) on each side, and better near 0 or 1.
    score, k = np.arange(len(y)), y.sum()
    for p, low, high in (pr_ends(y, score), astuple(auc_interval(y, score))):
        assert low <= p <= high < low + 3 / math.sqrt(k)
        assert high - low < 0.4 or 0.03 < p < 0.97


@given(rankings(), st.integers(0, 999))
def test_a_slightly_better_ranking_never_has_a_much_lower_bound(y, pick):
    better, score = y.copy(), np.arange(len(y))
    for at in np.roll(np.flatnonzero(y[:-1] > y[1:]), pick)[:1]:
        better[[at, at + 1]] = False, True
    assert pr_ends(better, score)[1] > pr_ends(y, score)[1] - 0.03
    assert auc_interval(better, score).low > auc_interval(y, score).low - 0.01


@given(st.integers(0, 400), st.integers(0, 400))
def test_the_sign_test_agrees_with_scipy(wins, losses):
    expected = binomtest(wins, wins + losses).pvalue if wins + losses else 1
    assert sign_test(wins, losses) == approx(expected)


@pytest.mark.parametrize("positives", [1, 3, 8, 19, 20, 60, 95])
def test_the_test_against_guessing_agrees_with_scipy(positives):
    y, rng = np.arange(100) < positives, np.random.default_rng(positives)
    score = rng.normal(size=100) + 0.5 * y
    exact = mannwhitneyu(score[y], score[~y], method="exact").pvalue
    assert guessing_p_value(sweep(y, score)) == approx(
        exact, abs=4 * math.sqrt(2 * exact / 1999) + 0.001
    )
    if positives == 60:
        tied = mannwhitneyu(score[y].round(), score[~y].round(), use_continuity=False).pvalue
        assert guessing_p_value(sweep(y, score.round())) == approx(tied)


@pytest.mark.parametrize("rows", [4, 6, 10, 20])
def test_equal_models_seldom_differ_on_a_handful_of_rows(rows):
    rng, y = np.random.default_rng(rows), np.arange(rows) % 2 == 0
    gaps = [compare_auc(y, *rng.random((2, rows))).p_value for _ in range(500)]
    assert np.mean(np.less(gaps, 0.05)) <= 0.05
    assert compare_auc(y[:4], y[:4] + 2, 2 - y[:4]).p_value > 0.05


@pytest.mark.parametrize(
    "cell", [("normal", 0.99, 0.2, 20), ("heavy tails", 0.95, 0.2, 25), ("mixture", 0.99, 0.5, 20)]
)
def test_every_interval_holds_where_the_textbook_ones_fail(cell):
    assert min(coverage(cell, trials=300).values()) >= 0.9


def test_no_interval_pays_much_for_that_where_the_textbook_ones_hold():
    assert max(widths(("normal", 0.8, 0.2, 100), trials=20).values()) < 1.1


def test_too_few_cases_leave_only_what_can_be_known():
    y, a, b, nan = [0, 0, 1], [2, 3, 4], [2, 4, 3], math.nan
    assert astuple(auc_interval(y, b, method="delong")) == approx((0.5, nan, nan), nan_ok=True)
    gap = compare_auc(y, a, b, method="delong")
    assert astuple(gap) == approx((0.5, nan, nan, nan), nan_ok=True)
    for one_class in ([0, 0, 0], [1, 1, 1]):
        assert np.isnan(astuple(compare_auc(one_class, a, b))).all()


def test_a_resample_that_lacks_a_class_is_drawn_again():
    # Of two rows, the only resample with both classes is the rows themselves.
    cells = f1_cells(Confusion(tp=1, fn=0, fp=1, tn=0))
    assert resampled(cells, 100, 0) == approx([2 / 3] * 100)


def test_the_bootstrap_follows_its_documented_formulas():
    y, score = np.repeat([[1, 1, 0, 0], [0.5, 0.2, 0.5, 0.2]], [6, 2, 3, 19], axis=1)
    v = resampled(f1_cells(Confusion(tp=6, fn=2, fp=3, tn=19)), 2000, 0).var(ddof=1)
    p, k, z = 12 / 17, 6 + 2 + 3, norm.ppf(0.975)
    n = (p * (1 - p) + 1 / k) / (v + 1 / k**2)
    roots = sorted(np.roots([1 + z**2 / n, -2 * p - z**2 / n, p**2]))
    assert astuple(bootstrap_interval(y, score, "f1", threshold=0.5)) == approx((p, *roots))
    v = resampled(ranking_cells(y == 1, score, "average_precision"), 2000, 0).var(ddof=1)
    expected = around_average_precision(sk.average_precision_score(y, score), v, 8, 0.95)
    assert astuple(bootstrap_interval(y, score, "average_precision")) == approx(astuple(expected))
