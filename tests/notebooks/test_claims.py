"""The sentences that each lesson rests on, with their numbers worked out without the library.

Each `lesson_NN` yields sentences that must appear in that lesson, and asserts what they assume.
The tests at the end try the lessons' general statements on data that might break them.
"""

from functools import cache
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import binomtest
from sklearn import metrics as sk
from sklearn.model_selection import train_test_split

from datasets import build
from lessons_lib.course import contents, lessons
from tests.gallery import columns, data
from tests.notebooks.prose import unsupported
from tests.strategies import scored

ILL, SCORE = columns("patients", "has_cancer", "score")


def cells(y, flagged):
    """TP, FN, FP and TN."""
    return sk.confusion_matrix(y, flagged, labels=[True, False]).ravel()


def halves(name):
    return (data(name)[data(name).split == part] for part in ("validation", "test"))


def best_recall(y, score, floor):
    """The highest threshold with the best recall at that precision, and the recall."""
    precision, recall, cuts = sk.precision_recall_curve(y, score)
    most = recall[precision >= floor].max()
    return cuts[((precision >= floor) & (recall == most))[:-1]].max(), most


def lesson_00():
    y, score = columns("fraud", "is_fraud", "boosting")
    top = score >= score.nlargest(400).min()
    yield f"right {1000 * (1 - y.mean()):.0f} times in 1,000"
    yield f"With {top.sum()} alarms the model catches {y[top].sum()} of the {y.sum()} frauds"
    yield f"goes from {1 - y.mean():.1%} to {(y == top).mean():.2%}"


def lesson_01():
    (_, miss_a, false_a, _), (_, miss_b, false_b, _) = (cells(ILL, t <= SCORE) for t in (0.5, 0.65))
    yield f"Model A gets {miss_a + false_a} of them wrong. Model B also gets {miss_b + false_b} wrong"
    yield f"Model A misses {miss_a} cancers and model B misses {miss_b}"
    last = SCORE[ILL].min()
    yield f"threshold of {last}. By then there are {(SCORE[~ILL] >= last).sum()} false alarms"
    y, score = columns("cancer", "is_malignant", "logistic")
    _, fn, fp, _ = cells(y, score >= 0.5)
    yield f"{fn} of those {fn + fp} are missed cancers"


def lesson_02():
    tp, _, _, tn = cells(ILL, SCORE >= 0.5)
    yield f"had {tp} cancers found and {tn} healthy people cleared"
    y, score = columns("covid", "is_positive", "logistic")
    yield f"found {(score[y] >= 0.5).sum()} of {y.sum()} positive tests"
    yield f"one test in {1 / y.mean():.0f} is positive"
    assert sk.precision_recall_curve(y, score)[0][:-1].max() < 0.5
    yield "most of its alarms would be false, so accuracy would fall"
    ahead = max(p for p in range(50) if 100 - p > 0.9 * p + 0.8 * (100 - p))
    yield f"The idle model is ahead at {ahead}%"


def lesson_03():
    y, counts, tfidf = columns("spam", "is_spam", "word_counts", "tfidf")
    (tp, fn, fp, _), (found, missed, blocked, _) = cells(y, counts >= 0.5), cells(y, tfidf >= 0.5)
    assert blocked == 0
    yield f"The first blocks {fp} good messages and misses {fn} spams. The second blocks none and misses {missed}."
    yield f"Ours catches {tp / y.sum():.0%} of spam"
    yield f"leaves out a recall of {found / y.sum():.0%}"
    clear = round(SCORE[~ILL].max() + 0.01, 2)
    yield f"from {clear} up, and precision is 100%. Recall drops to {(SCORE[ILL] >= clear).mean():.0%}"
    precision = sk.precision_recall_curve(*columns("covid", "is_positive", "logistic"))[0]
    yield f"never passes {precision[:-1].max():.0%}"


def lesson_04():
    y, score = columns("cancer", "is_malignant", "two_features")
    cut = max(t / 100 for t in range(100) if (score[y] >= t / 100).mean() >= 0.95)
    yield f"95% at a threshold of {cut}, and precision there is {y[score >= cut].mean():.0%}"
    yield f"cross near {score.nlargest(y.sum()).min():.2f}"
    y, counts, tfidf = columns("spam", "is_spam", "word_counts", "tfidf")
    yield f"misses {(counts[y] <= counts[~y].max()).sum()} spams, and tf-idf misses {(tfidf[y] <= tfidf[~y].max()).sum()}"
    validation, test = halves("spam")
    second = validation.word_counts[~validation.is_spam].nlargest(2).min()
    cut = validation.word_counts[validation.word_counts > second].min()
    yield f"it catches {sk.recall_score(test.is_spam, test.word_counts >= cut):.1%} of the test spam"
    validation, test = halves("cancer")
    precision, recall, cuts = sk.precision_recall_curve(
        validation.is_malignant, validation.two_features
    )
    flagged = test.two_features >= cuts[np.where(recall >= 0.95, precision, 0).argmax()]
    yield f"On the test rows recall is {sk.recall_score(test.is_malignant, flagged):.1%}"


def lesson_05():
    timid, working, everyone = (sk.f1_score(ILL, t <= SCORE) for t in (SCORE.max(), 0.5, 0))
    yield f"it scores {timid:.1%}, and our working model scores {working:.1%}"
    yield f"flagging everyone scores {everyone:.1%}"
    recall = sk.recall_score(ILL, SCORE >= 0.9)
    yield f"precision is {sk.precision_score(ILL, SCORE >= 0.9):.0%} and recall is {recall:.0%}"
    yield f"plain average is {(1 + recall) / 2:.0%} and F1 is {sk.f1_score(ILL, SCORE >= 0.9):.0%}"
    yield f"in the middle, at {max(SCORE, key=lambda t: sk.f1_score(ILL, t <= SCORE))}"
    validation, _ = halves("covid")
    p, r, _ = sk.precision_recall_curve(validation.is_positive, validation.boosting)
    one, two = (r[np.argmax(p * r / (beta**2 * p + r + 1e-300))] for beta in (1, 2))
    yield f"finds {one:.0%} of the positives, and at beta 2 it finds {two:.0%}"


def lesson_06():
    y, two, every = columns("cancer", "is_malignant", "two_features", "logistic")
    half, most, whole = ((two[~y] >= two[y].nlargest(n).min()).sum() for n in (106, 191, 212))
    assert half == 0
    yield f"90% of the cancers takes {most} false alarms"
    yield f"takes another {whole - most} false alarms"
    yield f"{sk.roc_auc_score(y, two):.1%} of the time, and the second team's {sk.roc_auc_score(y, every):.1%}"
    for rival, better in zip(*(np.sort(s[~y]) for s in (two, every)), strict=True):
        assert (every[y] > better).sum() >= (two[y] > rival).sum()
    yield "these curves do not cross"
    y, *models = columns("fraud", "is_fraud", "logistic", "extra_trees")
    yield f"0.1% is {0.001 * (~y).sum():.0f} false alarms"
    logistic, trees = (np.interp([0.008, 0.015], *sk.roc_curve(y, s)[:2]) for s in models)
    assert (logistic > trees).tolist() == [False, True]
    yield "The curves cross near 1%"


def lesson_07():
    y, score = columns("covid", "is_positive", "boosting")
    weights = np.where(y, 0.02 / y.sum(), 0.98 / (~y).sum())
    here, there = (sk.precision_score(y, score >= 0.1, sample_weight=w) for w in (None, weights))
    yield f"precision is {here:.0%} on our rows, but it would be about {there:.0%} in that town"
    y, bayes, trees = columns("fraud", "is_fraud", "bayes_log_odds", "extra_trees")
    false = 100 * (1 - y[bayes >= 0].mean())
    yield f"An AUC of {sk.roc_auc_score(y, bayes):.2f}, and {false:.0f} alarms in 100 are false"
    yield f"about {round((~y).sum() / y.sum(), -1):.0f} of those for every fraud"
    yield f"At the bank, that is {y.mean():.4f}"
    orders = set(permutations([1, 1, 1, 0, 0, 0]))
    luck = np.mean([sk.average_precision_score(order, range(6)) for order in orders])
    yield f"average {luck:.3f}, not 0.5"
    weights = np.where(y, 1 / y.sum(), 1 / (~y).sum())
    equal, real = (sk.average_precision_score(y, bayes, sample_weight=w) for w in (weights, None))
    yield f"PR-AUC falls from {equal:.2f} to {real:.2f}"
    yield f"far below the {sk.average_precision_score(y, trees):.2f} of the extra trees"
    yield f"Its precision was {sk.precision_score(ILL, SCORE >= 0.5):.0%}"


def lesson_08():
    credit = data("credit")
    few, many = (
        np.diff([credit.nlargest(n, m).defaulted.sum() for m in ("logistic", "boosting")])[0]
        for n in (2000, 9000)
    )
    assert few < 100 <= many
    yield "{:.2f} against {:.2f}".format(
        *(sk.roc_auc_score(credit.defaulted, credit[m]) for m in ("boosting", "logistic"))
    )
    yield f"it reaches only {few} more defaulters"
    y, *models = columns("covid", "is_positive", "logistic", "boosting")
    yield "One is {:.1%} accurate and the other {:.1%}".format(
        *((y == (s >= 0.5)).mean() for s in models)
    )
    validation, test = halves("covid")
    low, high = (
        cells(validation.is_positive, validation[m] >= 0.1) for m in ("logistic", "boosting")
    )
    assert low[0] + low[2] > high[0] + high[2]
    yield f"It finds {high[0]} positives, and the logistic model finds {low[0]} with more alarms"
    cut, _ = best_recall(validation.is_positive, validation.boosting, 0.2)
    tp, fn, fp, _ = 1000 * cells(test.is_positive, test.boosting >= cut) / len(test)
    assert tp / (tp + fp) >= 0.2 and round(10 * tp / (tp + fn)) == 6
    yield f"about {tp + fn:.0f} are positive. The model picks {tp:.0f} of them and misses {fn:.0f}. It also uses {fp:.0f} tests"
    tests = data("covid_features")
    features, early = (
        pd.get_dummies(tests.drop(columns=["person", "result", "ct_result"])),
        tests.day <= 65,
    )
    later = (
        sk.roc_auc_score(
            y[~early], model.fit(features[early], y[early]).predict_proba(features[~early])[:, 1]
        )
        for model in (build.boosting(), build.logistic())
    )
    yield "fell to {:.2f}, and the logistic model won with {:.2f}".format(*later)


def lesson_09():
    y, p = columns("credit", "defaulted", "boosting")
    yield f"has a Brier score of {y.var(ddof=0):.3f}"
    yield f"from {sk.brier_score_loss(y, p):.3f} to {sk.brier_score_loss(y, 5 * p / (1 + 4 * p)):.3f}"
    y, p = columns("fraud", "is_fraud", "weighted")
    yield f"has a ROC-AUC of {sk.roc_auc_score(y, p):.3f}"
    yield f"about {round((~y).sum() / y.sum(), -1):.0f} honest payments"
    yield f"the chance is about {y[p.between(0.85, 0.95)].mean():.0%}"


def lesson_10():
    y, p = columns("credit", "defaulted", "boosting")
    nine, four = (
        (min((~y).sum(), c * y.sum()) - cells(y, p >= 1 / (1 + c)) @ [0, c, 1, 0]) / len(y)
        for c in (9, 4)
    )
    assert nine < 0.1 < four
    yield f"the model saves only about {nine:.2f} a customer"
    validation, _ = halves("credit")
    yield f"refuses {(validation.boosting >= 0.1).mean():.0%} of its customers"
    yield f"only about {300 * data('covid').is_positive.mean():.0f} positives"
    y, p, amount = columns("fraud", "is_fraud", "logistic", "amount")
    usual, low, priced = rules = p >= 0.5, p >= 0.05, p * amount > 5
    assert priced.sum() > usual.sum() and y[priced].mean() < y[usual].mean()
    yield f"The first catches {y[usual].sum()} frauds. The second raises more alarms, and catches only {y[priced].sum()}"
    usual, low, priced = (5 * flagged + amount * (y & ~flagged) for flagged in rules)
    yield f"losses fall from {usual.sum():,.0f} to {priced.sum():,.0f}"
    sure, unsure = (
        (gap.sum(), 1.96 * gap.std() * len(gap) ** 0.5) for gap in (usual - priced, low - priced)
    )
    assert sure[0] > sure[1]
    yield f"differ by {unsure[0]:,.0f}, but luck alone could move that gap by about {round(unsure[1], -2):,.0f}"


def lesson_11():
    y, old, new = columns("spam", "is_spam", "word_counts", "tfidf")
    _, only_old, only_new, _ = cells(old[y] >= 0.5, new[y] >= 0.06)
    assert binomtest(only_new, only_new + only_old).pvalue > 0.1
    yield f"It wins {only_new} of the {only_new + only_old} disagreements"
    tp, fn, fp, _ = cells(ILL, SCORE >= 0.5)
    yield f"is {tp} cancers out of {tp + fn}"
    recall, precision = (binomtest(tp, tp + n).proportion_ci(method="wilson") for n in (fn, fp))
    yield "Recall is somewhere from {:.0%} to {:.0%}, and precision from {:.0%} to {:.0%}".format(
        *recall, *precision
    )
    yield f"was {100 * np.ptp(recall):.0f} points wide"
    assert np.ptp(binomtest(180, 200).proportion_ci(method="wilson")) == approx(
        np.ptp(recall) / 2, rel=0.05
    )
    yield "About 200."


def lesson_12():
    actual, predicted = columns("pages", "actual", "predicted")
    figure = actual == "figure"
    assert (predicted[figure] != "figure").mean() == approx(0.5, abs=0.02)
    yield f"It is {(actual == predicted).mean():.0%} accurate, and its F1 is {sk.f1_score(actual, predicted, average='weighted'):.0%} too"
    yield f"holds {(actual == 'text').mean():.0%} of the votes"
    weights = np.where(figure, 1 / figure.sum(), 1 / (~figure).sum())
    ways = ("macro", "weighted", "micro")
    best = max(
        ways, key=lambda way: sk.f1_score(actual, predicted, average=way, sample_weight=weights)
    )
    yield f"{best.capitalize()} is the highest"


def lesson_13():
    y, p, sex, age = columns("credit", "defaulted", "boosting", "sex", "age_band")
    areas = (sk.roc_auc_score(y[sex == s], p[sex == s]) for s in ("men", "women"))
    yield "{:.2f} for men and {:.2f} for women".format(*areas)
    men, women, young, older = (
        (p[~y & group] >= 0.5).mean()
        for group in (sex == "men", sex == "women", age == "21-25", age == "26-35")
    )
    yield f"wrongly flagged {men:.1%} of the time, and a woman {women:.1%}"
    yield f"wrongly flagged {young:.1%} of the time. For one aged 26 to 35 it is {older:.1%}"
    yield f"about {young / older:.1f} times as likely"


def lesson_14():
    table = pd.read_csv(contents.FOLDER / "sample_predictions.csv")
    y = table.defaulted == "yes"
    y, y_test, p, p_test = train_test_split(
        y, table.boosting, test_size=0.5, stratify=y, random_state=0
    )
    yield f"flagging about {round((p >= p[y].quantile(0.1, 'lower')).mean(), 1):.0%} of the rows"
    cut, _ = best_recall(y, p, 0.5)
    tp, fn, fp, _ = cells(y_test, p_test >= cut)
    yield f"scores at {cut:.3f} or more"
    yield f"made {tp + fp} calls, reached {tp} of the {tp + fn} who went on to default, and missed {fn}"
    yield f"reached about {(tp + fp) * y_test.mean():.0f} of them"
    yield "between {:.0%} and {:.0%}".format(*binomtest(tp, tp + fn).proportion_ci(method="wilson"))


def lesson_15():
    people = data("covid_features").drop_duplicates("person")
    X = pd.get_dummies(people[["age", "drive_through", "group", "payer", "setting"]])
    X, _, y, _ = train_test_split(
        X, people.result == "positive", stratify=people.result, random_state=0
    )
    yield f"It reports a score of {1 - y.mean():.2f}"
    scores = build.probability(build.logistic(), X, y)
    assert scores.max() < 0.5 and best_recall(y, scores, 0.1)[1] == approx(0.6, abs=0.04)
    yield "about six in ten"


def lesson_16():
    tests = data("covid_features")
    X, y = (
        pd.get_dummies(tests.drop(columns=["person", "result", "ct_result"])),
        tests.result == "positive",
    )
    yield f"appears about {(~y).sum() / y.sum():.0f} times"
    assert tests.person.value_counts().eq(1).mean() > 0.8
    yield "most people have only one row"
    later, recalls, areas = tests.day > tests.day.median(), [], []
    for weight in ("balanced", None):
        scores = (
            build.logistic(class_weight=weight)
            .fit(X[~later], y[~later])
            .predict_proba(X[later])[:, 1]
        )
        areas.append(
            (sk.roc_auc_score(y[later], scores), sk.average_precision_score(y[later], scores))
        )
        recalls.append(np.mean(scores[y[later]] >= np.quantile(scores, 0.7)))
    assert areas[0][0] > areas[1][0] and areas[0][1] < areas[1][1]
    yield "ROC-AUC rose and PR-AUC fell"
    yield f"about {round(0.3 * later.sum(), -2):,.0f} alarms"
    yield "about {1:.0%} against {0:.0%}".format(*recalls)


@cache
def claims(lesson):
    return list(globals()[f"lesson_{lesson.number:02}"]())


each = pytest.mark.parametrize("lesson", contents.LESSONS, ids=lambda lesson: lesson.stem)


@each
def test_the_lesson_says_what_the_data_show(lesson):
    text = " ".join(cell.source for cell in lessons.read(lesson.path).cells)
    assert [claim for claim in claims(lesson) if claim not in text] == []


@each
def test_the_lint_finds_no_stale_number(lesson):
    assert unsupported(lessons.read(lesson.path), claims(lesson)) == []


COUNT = st.integers(1, 300)


@given(COUNT, COUNT, COUNT)
def test_what_lesson_05_says_of_f1(tp, fn, fp):
    precision, recall, f1 = tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fn + fp)
    low, high = sorted([precision, recall])
    assert low - 1e-12 <= f1 <= min(high, 2 * low) + 1e-12
    assert 1 / f1 == approx((1 / precision + 1 / recall) / 2)
    more = 2 / f1 - 1  # False alarms that come with one more find, and leave F1 as it was.
    assert 2 * (tp + 1) / (2 * (tp + 1) + fn - 1 + fp + more) == approx(f1)


@given(scored())
def test_what_lessons_04_and_06_say_of_any_scores(case):
    y, score = case[0], case[1].round(3)
    tp, alarms = (np.array([(s >= t).sum() for t in score]) for s in (score[y], score))
    assert ((tp / alarms == tp / y.sum()) == (alarms == y.sum()))[tp > 0].all()
    area = sk.roc_auc_score(y, score)
    assert area == sk.roc_auc_score(y, score + 5) == sk.roc_auc_score(y, score / 1000)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc"))))
def test_what_lesson_12_says_of_any_classes(rows):
    actual, predicted = zip(*rows, *zip("abc", "abc", strict=True), strict=True)
    p, r, f1, _ = sk.precision_recall_fscore_support(actual, predicted, average="macro")
    assert 2 * p * r / (p + r) >= f1 - 1e-12
    assert sk.f1_score(actual, predicted, average="micro") == approx(
        sk.accuracy_score(actual, predicted)
    )
