"""The recorded stops, against counts made without the library."""

import json
import re

import numpy as np
import pytest
from hypothesis import given
from pytest import approx
from sklearn import metrics as sk

from lessons_lib import explore_threshold, explorers, sweep
from lessons_lib.explorers.recorder import Scene, record
from lessons_lib.plots.picture import canvas
from lessons_lib.plots.scale import slider_for
from tests import gallery
from tests.gallery import columns
from tests.layout import scene_clashes
from tests.strategies import scored


def numbers(text):
    return [float(n.replace(",", "")) for n in re.findall(r"(?<![\w.])\d[\d,]*(?:\.\d+)?", text)]


def stops(name):
    explorer = gallery.build(name)
    said = map(numbers, explorer.recording["sentences"])
    return list(zip(explorer.scene.stops, said, strict=True))


def simulated(rows, prevalence, transform):
    rng = np.random.default_rng(0)
    y = rng.random(rows) < prevalence
    return y, transform(2 * rng.normal(size=rows) + 4 * y - 6)


SCORES = {
    "cancer": lambda: columns("cancer", "is_malignant", "logistic"),
    "covid": lambda: columns("covid", "is_positive", "logistic"),
    "spam": lambda: columns("spam", "is_spam", "word_counts"),
    "fraud": lambda: columns("fraud", "is_fraud", "logistic"),
    "votes": lambda: columns("fraud", "is_fraud", "extra_trees"),
    "long tails": lambda: columns("fraud", "is_fraud", "bayes_log_odds"),
    "a million logits": lambda: simulated(1_000_000, 0.002, np.positive),
    "float32": lambda: simulated(2000, 0.5, lambda z: np.float32(1 / (1 + np.exp(-z))).round(2)),
    "narrow": lambda: simulated(2000, 0.5, lambda z: 0.5 + z / 5000),
    "tiny": lambda: simulated(2000, 0.5, lambda z: 1e-9 * np.exp(z)),
    "credit points": lambda: simulated(2000, 0.3, lambda z: (700 + 20 * z).astype(int)),
    "far from zero": lambda: simulated(2000, 0.3, lambda z: 1e6 + z),
    "an outlier": lambda: simulated(2000, 0.3, lambda z: np.append(z[1:], 1e9)),
}


@pytest.mark.parametrize("kind", SCORES)
def test_the_threshold_explorer_is_right_and_useful_on(kind):
    y, score = map(np.asarray, SCORES[kind]())
    explorer = explore_threshold(y, score)
    recording, seen = explorer.recording, []
    for value, sentence in zip(recording["values"], recording["sentences"], strict=True):
        flagged = score >= float(value)
        seen.append(tuple(np.bincount(2 * y + flagged, minlength=4)[[3, 2, 1, 0]]))
        assert tuple(numbers(sentence)[:4]) == seen[-1]
    assert seen[0][1] == seen[0][3] == 0 and seen[-1][0] == seen[-1][2] == 0
    assert len({found for found, *_ in seen}) >= 25
    assert len(json.dumps(recording)) < 130_000
    assert scene_clashes(explorer.scene) == []


@given(scored(each_class=0))
def test_with_few_rows_every_outcome_has_a_stop(case):
    y, score = case
    slider = slider_for(sweep(y, score))
    assert {(score >= stop).sum() for stop in slider.stops} == {
        0,
        *((score >= s).sum() for s in score),
    }
    assert np.isfinite(slider.scale.position(slider.stops)).all()


@pytest.mark.parametrize(("y", "score"), [([1], [0.3]), ([0, 0], [-2, -2]), ([0, 1], [0.5, 0.5])])
def test_degenerate_scores_still_draw(y, score):
    assert "found" in repr(explore_threshold(y, score))


def test_the_threshold_can_be_read_and_snaps_when_set():
    explorer = gallery.build("threshold")
    assert explorer.threshold == 0.5
    explorer.threshold = 0.3004
    assert explorer.threshold == 0.3 and "Threshold 0.3:" in repr(explorer)
    explorer.threshold = np.inf
    assert explorer.threshold == 1
    with pytest.raises(ValueError, match="threshold must be a number"):
        explorer.threshold = "high"


@pytest.mark.parametrize(("threshold", "found"), [(np.inf, 0), (-np.inf, 1), (0.654321, 1)])
def test_it_starts_at_any_threshold_that_the_library_can_return(threshold, found):
    explorer = explore_threshold([1, 0], [0.7, 0.2], threshold=threshold)
    assert explorer.threshold == threshold and f": {found} found" in repr(explorer)


def test_the_gallery_holds_every_explorer():
    assert [f"explore_{name}" for name in gallery.ARGUMENTS] == explorers.__all__


MODELS = {
    "cancer": ["logistic", "two_features"],
    "covid": ["logistic", "boosting"],
    "spam": ["word_counts", "tfidf"],
    "credit": ["logistic", "boosting"],
    "fraud": ["logistic", "weighted", "boosting", "extra_trees", "bayes_log_odds"],
}


@pytest.mark.parametrize("name", MODELS)
def test_every_explorer_works_on_every_data_set_that_suits_it(name):
    table = gallery.data(name)
    table = table[table.iloc[:, 0] | (table.index < 30_000)]
    y, made = (
        table.iloc[:, 0],
        [explorers.explore_models(table.iloc[:, 0], table[MODELS[name][:2]])],
    )
    for model in MODELS[name]:
        kinds = ["alarms", "beta", "f1", "rarity", "roc", "threshold"]
        kinds += ["calibration", "costs"] if "log_odds" not in model else []
        made += [getattr(explorers, f"explore_{kind}")(y, table[model]) for kind in kinds]
    made.append(explorers.explore_groups(y, table[model], table.split))
    made.append(explorers.explore_outcomes(y[:150], table[model][:150]))
    made.append(explorers.explore_denominators(y[:150], table[model][:150]))
    assert not any(re.search(r"\bnan\b", str(one.recording["sentences"])) for one in made)


def test_a_probability_of_exactly_1_can_be_distorted():
    explorer = explorers.explore_calibration([0, 1, 0, 1], [0.1, 0.8, 0.3, 1.0])
    assert all("ROC-AUC 1.000" in sentence for sentence in explorer.recording["sentences"])


def test_each_models_matrix_is_under_its_own_name():
    y, models = columns("covid", "is_positive", ["logistic", "boosting"])
    explorer = gallery.build("models")
    figure = explorer.scene.picture(explorer.scene.nearest(0.1)).figure
    for ax in figure.axes[:2]:
        expected = sk.confusion_matrix(y, models[ax.get_title()] >= 0.1, labels=[1, 0]).ravel()
        shown = [text.get_text() for text in ax.texts if text.get_animated()]
        assert shown == [f"{count:,}" for count in expected]


def test_alarms():
    y, score = columns("fraud", "is_fraud", "boosting")
    ranked = y.to_numpy()[np.argsort(-score.to_numpy())]
    assert all(said[1] == ranked[:alarms].sum() for alarms, said in stops("alarms"))


def test_patients_and_roc():
    y, score = columns("patients", "has_cancer", "score")
    for (t, counts), (_, sums) in zip(stops("outcomes"), stops("denominators"), strict=True):
        assert counts == sk.confusion_matrix(y, score >= t, labels=[1, 0]).ravel().tolist()
        assert sums[:2] == [counts[0], (score >= t).sum()] and sums[-3:-1] == [counts[0], 50]
    y, score = columns("cancer", "is_malignant", "two_features")
    for t, said in stops("roc"):
        assert (said[0], said[3]) == ((score[y] >= t).sum(), (score[~y] >= t).sum())


def test_f1():
    y, score = columns("patients", "has_cancer", "score")
    for t, said in stops("f1"):
        assert said[-1] == approx(100 * sk.f1_score(y, score >= t), abs=0.051)


def test_prevalence():
    for p, (_, _, useful, idle) in stops("prevalence"):
        assert (useful, idle) == approx((90 * p + 80 * (1 - p), 100 * (1 - p)))


def test_beta():
    precision, recall, _ = sk.precision_recall_curve(*columns("covid", "is_positive", "boosting"))
    for beta, said in stops("beta"):
        best = np.argmax(precision * recall / (beta**2 * precision + recall + 1e-300))
        assert said[1:] == approx([100 * precision[best], 100 * recall[best]], abs=0.051)


def test_roc_stands_still_while_pr_and_its_baseline_sink():
    explorer = gallery.build("rarity")
    *_, areas, precisions = zip(*(said for _, said in stops("rarity")), strict=True)
    assert max(areas) - min(areas) < 0.005
    assert list(precisions) == sorted(precisions, reverse=True)
    assert (precisions[0], precisions[-1]) == (0.972, 0.182)
    figure = explorer.scene.picture(-1).figure
    baseline, _, curve = figure.axes[1].lines
    assert baseline.get_ydata()[0] == 473 / 283_726
    assert np.trapezoid(*curve.get_data()[::-1]) == approx(0.182, abs=0.005)


def test_models_and_groups():
    y, models = columns("covid", "is_positive", ["logistic", "boosting"])
    for t, said in stops("models"):
        assert said == [
            n for m in models for n in ((models[m][y] >= t).sum(), (models[m] >= t).sum())
        ]
    y, score, sex = columns("credit", "defaulted", "boosting", "sex")
    for t, said in stops("groups"):
        rates = [100 * (score[~y & (sex == s)] >= t).mean() for s in ("men", "women")]
        assert said[:2] == approx(rates, abs=0.051)


def test_calibration_and_costs():
    y, p = columns("credit", "defaulted", "boosting")
    for factor, (*_, brier, area) in stops("calibration"):
        odds = factor * p / (1 - p)
        assert (brier, area) == (round(sk.brier_score_loss(y, odds / (1 + odds)), 3), 0.782)
    for ratio, (best, rule, *_) in stops("costs"):
        bills = [(p[~y] >= t / 100).sum() + ratio * (p[y] < t / 100).sum() for t in range(101)]
        assert bills[round(100 * best)] == min(bills) and rule == approx(1 / (1 + ratio), rel=0.005)


def test_four_times_the_cases_halve_the_width():
    widths = {size: said[-1] for size, said in stops("sample_size")}
    assert widths[200] / widths[50] == approx(0.5, abs=0.04)


def test_rare_class():
    actual, predicted = columns("pages", "actual", "predicted")
    rare = actual == "figure"
    for part, said in stops("rare_class")[::4]:
        weights = np.where(rare, part / rare.sum(), (1 - part) / (~rare).sum())
        for ours, average in zip(said[1:], ("macro", "weighted", "micro"), strict=True):
            theirs = sk.f1_score(actual, predicted, average=average, sample_weight=weights)
            assert ours == approx(100 * theirs, abs=0.051)


@pytest.mark.parametrize(
    ("draw", "error"),
    [
        (lambda ax: ax.scatter([1], [1], animated=True), TypeError),
        (lambda ax: ax.step([1, 2], [1, 2], animated=True), TypeError),
        (lambda ax: ax.text(0, 0, "a", rotation=90, animated=True), ValueError),
    ],
)
def test_the_recorder_refuses_what_it_cannot_replay(draw, error):
    figure, (ax,) = canvas()
    draw(ax)
    with pytest.raises(error):
        record(Scene(figure, str, "", "", [0], 0))
