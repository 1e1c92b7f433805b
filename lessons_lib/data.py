"""The course's data: real labels beside real models' scores.

Each score comes from a model that was trained without that row. `split` divides the rows into
"validation", for making choices, and "test", for reporting them. datasets/README.md gives the
sources and licences.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from lessons_lib.files import shipped
from lessons_lib.metrics.odds import probability_of


def _read(file: str) -> pd.DataFrame:
    table = pd.read_csv(shipped("datasets") / file, keep_default_na=False)
    return table.astype({name: bool for name in table if name.startswith(("is_", "defaulted"))})


def load_patients() -> pd.DataFrame:
    """The running example: 100 made-up patients, with `has_cancer` and a `score`.

    Flagging scores of 0.5 or more gives TP 45, FN 5, FP 10 and TN 40.
    """
    # fmt: off
    ill = [
        18, 29, 36, 43, 47, 51, 53, 56, 58, 60, 62, 63, 65, 67, 68, 70, 71, 72, 74, 75, 76, 77, 78,
        79, 80, 81, 82, 83, 84, 85, 86, 86, 87, 88, 89, 90, 90, 91, 92, 92, 93, 94, 94, 95, 96, 96,
        97, 98, 98, 99,
    ]
    healthy = [
        1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19, 20, 21, 22, 23, 25, 26,
        27, 28, 30, 31, 33, 34, 35, 37, 39, 40, 42, 44, 46, 48, 50, 52, 55, 57, 59, 61, 64, 69, 73,
        82,
    ]
    # fmt: on
    order = np.arange(100) * 37 % 100  # A fixed shuffle.
    return pd.DataFrame({"has_cancer": order < 50, "score": np.array(ill + healthy)[order] / 100})


def load_cancer() -> pd.DataFrame:
    """569 breast biopsies: `is_malignant`, and the models `logistic` and `two_features`."""
    return _read("cancer.csv")


def load_covid() -> pd.DataFrame:
    """15,223 COVID tests: `is_positive`, and the models `logistic` and `boosting`."""
    return _read("covid.csv")


def load_covid_features() -> pd.DataFrame:
    """The same 15,223 tests, by `day`: each one's `person`, its `result`, and facts to train on.

    `ct_result` is the test's own reading, so a model must not use it. It is sometimes missing.
    """
    return pd.read_csv(shipped("datasets") / "covid_features.csv.gz")


def load_spam() -> pd.DataFrame:
    """5,171 text messages: `is_spam`, and the models `word_counts` and `tfidf`.

    `length` and `words` (those that most raised `word_counts`) stand in for the private text.
    """
    return _read("spam.csv")


def load_fraud() -> pd.DataFrame:
    """283,726 card payments: `is_fraud`, `amount`, and five models.

    `logistic`, `weighted`, `boosting` and `extra_trees` are probabilities. `bayes_log_odds` is
    flagged from 0: as probabilities, thousands of its scores would be tied at exactly 1.
    """
    table = _read("fraud.csv.gz")
    stored = {f"{model}_log_odds": model for model in ("logistic", "weighted", "boosting")}
    table[list(stored)] = probability_of(table[list(stored)])
    return table.rename(columns=stored)


def load_credit() -> pd.DataFrame:
    """30,000 card holders: `defaulted`, `sex`, `age_band`, and models `logistic` and `boosting`."""
    return _read("credit.csv")


def load_pages() -> pd.DataFrame:
    """5,472 blocks of scanned pages, each with its `actual` and `predicted` class."""
    return _read("pages.csv")


def sample_file() -> Path:
    """Where lesson 14's sample of predictions is."""
    return shipped("notebooks") / "sample_predictions.csv"
