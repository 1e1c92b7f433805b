"""Small stand-ins for scikit-learn's classifiers, since the site's Python has only NumPy."""

from typing import Any, Self

import numpy as np


class StandIn:
    """Given `predict_proba`, the rest of what scikit-learn asks of a classifier."""

    classes_: np.ndarray = np.array([False, True])

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def predict_log_proba(self, X: np.ndarray) -> np.ndarray:
        return np.log(self.predict_proba(X))

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return np.diff(self.predict_log_proba(X))[:, 0]

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    def score(self, X: np.ndarray, y: np.ndarray) -> float:
        return float(np.mean(self.predict(X) == y))

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.X_, self.y_ = np.asarray(X, float), np.asarray(y, float)
        return self

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {}

    def __sklearn_tags__(self) -> Any:
        from sklearn.dummy import DummyClassifier

        return DummyClassifier().__sklearn_tags__()


class Fitted(StandIn):
    """The last class's probability is the second column minus the first."""

    def __init__(self, *classes: str | bool) -> None:
        self.classes_ = np.array(classes)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        probability = np.diff(np.asarray(X, float))[:, 0].round(6)
        return np.column_stack([1 - probability, probability])

    def __repr__(self) -> str:
        return f"a fitted model, with classes_ {self.classes_.tolist()}"


def features_for(probability: np.ndarray) -> np.ndarray:
    """Rows to which `Fitted` gives these probabilities. Neither column has them in order."""
    first = np.arange(len(probability)) % 3
    return np.column_stack([first, first + probability])


class Neighbours(StandIn):
    """It remembers its training rows, and gives nearer ones a larger vote."""

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        if not hasattr(self, "X_"):
            raise ValueError("The model has not been fitted yet.")
        if (given := np.shape(X)[-1]) != (learnt := self.X_.shape[1]):
            raise ValueError(f"X has {given} columns, but the model was fitted on {learnt}.")
        votes = 1 / (0.5 + ((np.asarray(X)[:, None] - self.X_) ** 2).sum(axis=2))
        probability = votes @ self.y_ / votes.sum(axis=1)
        return np.column_stack([1 - probability, probability])

    def __repr__(self) -> str:
        return "a fitted model" if hasattr(self, "X_") else "a model, not yet fitted"
