"""Exercises on the ROC curve and its area."""

import numpy as np

from lessons_lib.exercises.cases import DECISIONS, SCORED
from lessons_lib.exercises.checker import Exercise
from lessons_lib.exercises.models import Fitted, features_for
from lessons_lib.metrics.ranking import roc_auc


def my_false_positive_rate(is_malignant: np.ndarray, flagged: np.ndarray) -> float:
    return flagged[~is_malignant].mean()


false_positive_rate_exercise = Exercise(
    my_false_positive_rate,
    clue="It is recall's twin in the other row: look only at the benign cases.",
    cases=DECISIONS,
    mistakes={
        "That is the false alarms as a share of all the alarms, which is 1 - precision. This "
        "rate is a share of the benign cases.": lambda y, f: (~y[f]).mean(),
        "That is the false alarms as a share of all the cases. Only the benign ones can raise "
        "one.": lambda y, f: (~y & f).mean(),
        "That is specificity, the share of benign cases cleared. You want the rest of that "
        "row.": lambda y, f: (~f[~y]).mean(),
        "That is the true-positive rate. Look at the other row.": lambda y, f: f[y].mean(),
        "That is the false alarms divided by the malignant cases. They come from the benign "
        "ones.": lambda y, f: (~y & f).sum() / y.sum(),
    },
)


def my_auc(is_malignant: np.ndarray, score: np.ndarray) -> float:
    points = []
    for malignant in score[is_malignant]:
        for benign in score[~is_malignant]:
            points.append(1 if malignant > benign else 0.5 if malignant == benign else 0)
    return sum(points) / len(points)


auc_exercise = Exercise(
    my_auc,
    clue="One loop over the malignant scores, and inside it one over the benign scores. "
    "Each pair earns 1, 0.5 or 0.",
    cases=SCORED,
    mistakes={
        "That is the AUC when a tied pair earns nothing. The model has not got it wrong, only "
        "failed to choose.": lambda y, s: (s[y, None] > s[~y]).mean(),
        "That is the AUC when a tied pair counts as a win. A model that gave everyone the same "
        "score would then look perfect.": lambda y, s: (s[y, None] >= s[~y]).mean(),
        "That is the AUC when tied pairs are left out. They count, for half a point each.": (
            lambda y, s: (s[y, None] > s[~y]).sum() / (s[y, None] != s[~y]).sum()
        ),
        "That is 1 minus the AUC: the share of pairs that the benign case wins.": (
            lambda y, s: my_auc(~y, s)
        ),
        "That is the total of the points. Divide by the number of pairs.": (
            lambda y, s: my_auc(y, s) * y.sum() * (~y).sum()
        ),
        "That is the points divided by the number of cases. How many pairs are there?": (
            lambda y, s: my_auc(y, s) * y.sum() * (~y).sum() / len(y)
        ),
        "That is the points divided by the number of cases squared. A pair is one malignant "
        "case and one benign case.": lambda y, s: my_auc(y, s) * y.mean() * (~y).mean(),
        "That is the AUC of only the first malignant case with the first benign one, the "
        "second with the second, and so on. Each must meet every one of the other class.": (
            lambda y, s: (
                np.mean([np.sign(a - b) + 1 for a, b in zip(s[y], s[~y], strict=False)]) / 2
            )
        ),
    },
    banned=["roc_auc", "roc_auc_score", "roc_curve", "auc_interval"],
)


def my_model_auc(model: Fitted, features: np.ndarray, is_malignant: np.ndarray) -> float:
    score = model.predict_proba(features)[:, 1]
    return roc_auc(is_malignant, score)


model_auc_exercise = Exercise(
    my_model_auc,
    clue="AUC needs scores, not decisions. Lesson 04 got them from `predict_proba`.",
    cases=[(Fitted(False, True), features_for(score), y) for y, score in SCORED],
    mistakes={
        "That is the AUC of the decisions, such as `predict` gives. They have already been "
        "through a threshold, so the order of the cases is lost.": (
            lambda m, x, y: my_auc(y, m.predict(x))
        ),
        "That is 1 minus the AUC: the order is reversed, as with the probability of benign.": (
            lambda m, x, y: my_auc(y, m.predict_proba(x)[:, 0])
        ),
        "That is the AUC of a column of `features`. Those go into the model; its scores are "
        "what comes out.": lambda m, x, y: my_auc(y, x[:, 1]),
        "That is accuracy, which is what `model.score` returns.": lambda m, x, y: m.score(x, y),
    },
)
