"""Between probabilities and log-odds."""

from typing import Any

import numpy as np


def log_odds_of(probability: Any) -> Any:
    """Infinite at 0 and at 1."""
    with np.errstate(divide="ignore"):
        return np.log(probability) - np.log1p(np.negative(probability))


def probability_of(log_odds: Any) -> Any:
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(np.negative(log_odds)))
