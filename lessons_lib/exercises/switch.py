"""The decision on changing models."""

from collections.abc import Callable

import numpy as np

from lessons_lib.exercises.cases import SCORED, drawn_scores, mask
from lessons_lib.exercises.running import Answer, Case
from lessons_lib.exercises.stepwise import Decision, Steps, deciding


def my_switch(
    defaulted: np.ndarray, old: np.ndarray, new: np.ndarray, calls: int
) -> tuple[int, bool]:
    old_reached = defaulted[old >= np.sort(old)[-calls]].sum()
    new_reached = defaulted[new >= np.sort(new)[-calls]].sum()
    gain = new_reached - old_reached
    change = gain >= 100
    return gain, change


def customers(gain: int) -> Case:
    """The fewest customers, near enough, among whom a gain of 100 can happen."""
    rising = np.arange(1, 221) / 250
    defaulted = np.arange(220) < abs(gain)
    old, new = (rising, rising[::-1]) if gain > 0 else (rising[::-1], rising)
    return defaulted, old, new, 105


def phoning(reached: Answer) -> Callable[..., Steps]:
    """The steps that follow from a wrong count of the defaulters that one model reaches."""

    def mistake(y: np.ndarray, old: np.ndarray, new: np.ndarray, calls: int) -> Steps:
        a, b = int(reached(y, old, calls)), int(reached(y, new, calls))
        return {"old_reached": a, "new_reached": b, "gain": b - a}

    return mistake


def in_top(score: np.ndarray, calls: int) -> np.ndarray:
    return score >= np.sort(score)[-calls]


switch_exercise = Decision(
    my_switch,
    clue="Each model spends the calls on its own highest scores. `np.sort(score)[-3]` is the third "
    "highest score.",
    cases=[
        (
            mask("10100"),
            np.array([0.6, 0.9, 0.2, 0.3, 0.1]),
            np.array([0.4, 0.1, 0.7, 0.2, 0.3]),
            2,
        ),
        # Ties among those who are phoned, under each model in turn.
        (mask("101100"), SCORED[0][1], np.array([0.3, 0.7, 0.7, 0.2, 0.6, 0.2]), 3),
        (mask("101100"), np.array([0.3, 0.7, 0.7, 0.2, 0.6, 0.2]), SCORED[0][1], 3),
        *((y, s, drawn_scores(y, 99), len(y) // 3 + 1) for y, s in SCORED[4:]),
        *map(customers, (99, 100, 101, -101)),
    ],
    steps={
        "old_reached": "the number of defaulters among those phoned under the old model",
        "new_reached": "the number of defaulters among those phoned under the new model",
        "gain": "the new model's count minus the old one's",
        "change": "True when that gain is at least 100",
    },
    mistakes={
        "Yours is what you get by phoning everyone who scores 0.5 or more. The number who are "
        "phoned must equal `calls`.": phoning(lambda y, s, n: y[s >= 0.5].sum()),
        "Yours is what you get by phoning the customers with the lowest scores.": (
            phoning(lambda y, s, n: y[np.argsort(s, kind="stable")[:n]].sum())
        ),
        "Yours is what you get by counting every customer who is phoned. Count only the "
        "defaulters.": phoning(lambda y, s, n: n),
        "Yours is what you get with one call too few.": (
            phoning(lambda y, s, n: y[s > np.sort(s)[-n]].sum())
        ),
        "Yours is what you get with one call too many.": (
            phoning(lambda y, s, n: y[in_top(s, n + 1)].sum())
        ),
        "Yours is the defaulters whom only the new model reaches. Take away those whom only the "
        "old one does.": lambda y, a, b, n: {"gain": (y & in_top(b, n) & ~in_top(a, n)).sum()},
        "Yours is the old model's count minus the new one's.": (
            lambda y, a, b, n: {"gain": my_switch(y, b, a, n)[0]}
        ),
        "Yours is the size of the gain, without its sign. The new model may be worse.": (
            lambda y, a, b, n: {"gain": abs(my_switch(y, a, b, n)[0])}
        ),
        "Yours is the gain as a share of all the defaulters. The task asks how many.": (
            lambda y, a, b, n: {"gain": my_switch(y, a, b, n)[0] / y.sum()}
        ),
        "Yours is False at exactly 100, which is enough.": (
            deciding(my_switch, "change", lambda gain: gain > 100)
        ),
        "Yours is True for gains that are well below 100.": (
            deciding(my_switch, "change", lambda gain: gain > 0)
        ),
        "Yours is also True when the new model reaches 100 fewer.": (
            deciding(my_switch, "change", lambda gain: abs(gain) >= 100)
        ),
    },
    limit=100,
    sentence="The gain from the new model is {} defaulters.",
    write=lambda gain, _: f"{gain:,.0f}",
    verdicts=("Keep the old model.", "Change to the new one."),
)
