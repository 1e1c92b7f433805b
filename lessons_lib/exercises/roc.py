"""Exercises on the ROC curve and its area."""

import numpy as np

from lessons_lib.exercises.cases import DECISIONS, SCORED
from lessons_lib.exercises.checker import Exercise
from lessons_lib.metrics.ranking import roc_auc


def my_false_positive_rate(is_malignant: np.ndarray, flagged: np.ndarray) -> float:
    return flagged[~is_malignant].mean()


false_positive_rate_exercise = Exercise(
    my_false_positive_rate,
    clue="It is recall's twin in the other row: look only at the benign cases.",
    cases=DECISIONS,
    mistakes={
        "You divided the false alarms by all the alarms, which gives 1 - precision. This rate is "
        "a share of the benign cases.": lambda y, f: (~y[f]).mean(),
        "You divided the false alarms by all the cases. Only the benign ones can raise one.": (
            lambda y, f: (~y & f).mean()
        ),
        "That is specificity, the share of benign cases cleared. You want the rest of that row.": (
            lambda y, f: (~f[~y]).mean()
        ),
        "That is the true-positive rate. Look at the other row.": lambda y, f: f[y].mean(),
        "You divided the false alarms by the malignant cases. They come from the benign ones.": (
            lambda y, f: (~y & f).sum() / y.sum()
        ),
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
        "Tied pairs earn nothing in yours. The model has not got them wrong, only failed to "
        "choose.": lambda y, s: (s[y, None] > s[~y]).mean(),
        "Tied pairs count as full wins in yours, so a model that gave everyone the same score "
        "would look perfect.": lambda y, s: (s[y, None] >= s[~y]).mean(),
        "You counted the pairs that the benign case wins.": lambda y, s: my_auc(~y, s),
        "That is the total of the points. Divide by the number of pairs.": (
            lambda y, s: my_auc(y, s) * y.sum() * (~y).sum()
        ),
        "You divided by the number of cases. How many pairs are there?": (
            lambda y, s: my_auc(y, s) * y.sum() * (~y).sum() / len(y)
        ),
    },
    banned=["roc_auc", "roc_auc_score", "roc_curve", "auc_interval"],
)


class FittedModel:
    """A logistic model of two features, with the methods of a scikit-learn classifier."""

    def decision_function(self, features: np.ndarray) -> np.ndarray:
        return 8 * (features[:, 1] - features[:, 0]).round(2) - 4

    def predict_proba(self, features: np.ndarray) -> np.ndarray:
        probability = 1 / (1 + np.exp(-self.decision_function(features)))
        return np.column_stack([1 - probability, probability])

    def predict(self, features: np.ndarray) -> np.ndarray:
        return (self.decision_function(features) > 0).astype(int)

    def score(self, features: np.ndarray, labels: np.ndarray) -> float:
        return float(np.mean(self.predict(features) == labels))

    def __repr__(self) -> str:
        return "a fitted model"


def my_model_auc(model: FittedModel, features: np.ndarray, is_malignant: np.ndarray) -> float:
    score = model.predict_proba(features)[:, 1]
    return roc_auc(is_malignant, score)


model_auc_exercise = Exercise(
    my_model_auc,
    clue="AUC needs scores, not decisions. Lesson 04 got them from `predict_proba`.",
    cases=[
        (FittedModel(), np.column_stack([np.arange(len(y)) % 3, np.arange(len(y)) % 3 + score]), y)
        for y, score in SCORED
    ],
    mistakes={
        "That is the AUC of the decisions, such as `predict` gives. "
        "They have already been through a threshold, "
        "so the order of the cases is lost.": lambda m, x, y: my_auc(y, m.predict(x)),
        "That is 1 minus the AUC: the order is reversed, as with the probability of benign.": (
            lambda m, x, y: my_auc(y, m.predict_proba(x)[:, 0])
        ),
        "You used a column of `features` as the scores. Those go into the model; its scores are "
        "what comes out.": lambda m, x, y: my_auc(y, x[:, 1]),
        "That is accuracy, which is what `model.score` returns.": lambda m, x, y: m.score(x, y),
    },
)
