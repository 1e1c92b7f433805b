"""Every explorer, on the data that its lesson gives it."""

from functools import cache

import lessons_lib as lib
from lessons_lib import explorers


@cache
def data(name):
    return getattr(lib, f"load_{name}")()


def columns(name, *wanted):
    return [data(name)[column] for column in wanted]


ARGUMENTS = {
    "alarms": lambda: columns("fraud", "is_fraud", "boosting"),
    "beta": lambda: columns("covid", "is_positive", "boosting"),
    "calibration": lambda: columns("credit", "defaulted", "boosting"),
    "costs": lambda: columns("credit", "defaulted", "boosting"),
    "denominators": lambda: columns("patients", "has_cancer", "score"),
    "f1": lambda: columns("patients", "has_cancer", "score"),
    "groups": lambda: columns("credit", "defaulted", "boosting", "sex"),
    "models": lambda: columns("covid", "is_positive", ["logistic", "boosting"]),
    "outcomes": lambda: columns("patients", "has_cancer", "score"),
    "prevalence": lambda: [],
    "rare_class": lambda: columns("pages", "actual", "predicted"),
    "rarity": lambda: columns("fraud", "is_fraud", "bayes_log_odds"),
    "roc": lambda: columns("cancer", "is_malignant", "two_features"),
    "sample_size": lambda: [],
    "threshold": lambda: columns("cancer", "is_malignant", "two_features"),
}


def build(name):
    options = {"rare": "figure"} if name == "rare_class" else {}
    return getattr(explorers, f"explore_{name}")(*ARGUMENTS[name](), **options)
