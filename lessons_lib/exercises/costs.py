"""Exercises on costs."""

import numpy as np

from lessons_lib.exercises.cases import DECISIONS, SCORED
from lessons_lib.exercises.checker import Exercise
from lessons_lib.metrics.thresholds import cheapest_threshold


def my_cost(defaulted: np.ndarray, flagged: np.ndarray, fp_cost: float, fn_cost: float) -> float:
    false_alarms = (~defaulted & flagged).sum()
    misses = (defaulted & ~flagged).sum()
    return fp_cost * false_alarms + fn_cost * misses


cost_exercise = Exercise(
    my_cost,
    clue="Count each kind of mistake, and multiply each count by its own price.",
    cases=[(*case, 2, 7) for case in DECISIONS] + [(*DECISIONS[0], 5, 1)],
    mistakes={
        "The prices have changed places. `fn_cost` is the price of a miss.": (
            lambda y, f, a, b: my_cost(y, f, b, a)
        ),
        "You charged for every alarm. Here the right ones are free.": (
            lambda y, f, a, b: a * f.sum() + b * (y & ~f).sum()
        ),
        "That is the cost for each person. The task asks for the total.": (
            lambda y, f, a, b: my_cost(y, f, a, b) / len(y)
        ),
    },
)


def my_break_even(fp_cost: float, fn_cost: float) -> float:
    return fp_cost / (fp_cost + fn_cost)


break_even_exercise = Exercise(
    my_break_even,
    clue="Flagging risks (1 - p) × `fp_cost`, and not flagging risks p × `fn_cost`. "
    "At which p are they equal?",
    cases=[(1, 4), (1, 1), (30, 10), (5, 495)],
    mistakes={
        "Yours rises when a miss costs more. That should lower the threshold.": (
            lambda a, b: b / (a + b)
        ),
        "Those are the odds at which to flag. With equal prices they give 1, not 0.5.": (
            lambda a, b: a / b
        ),
        "Python divides before it adds. Put the bottom in parentheses.": lambda a, b: 1 + b,
        "0.5 is right only when the two mistakes cost the same.": lambda a, b: 0.5,
    },
)


def my_fair_cost(
    y_validation: np.ndarray, p_validation: np.ndarray, y_test: np.ndarray, p_test: np.ndarray
) -> float:
    threshold = cheapest_threshold(y_validation, p_validation, fp_cost=1, fn_cost=4)
    flagged = p_test >= threshold
    return (~y_test & flagged).sum() + 4 * (y_test & ~flagged).sum()


fair_cost_exercise = Exercise(
    my_fair_cost,
    clue="`cheapest_threshold` should see only the validation rows. The others give the bill.",
    cases=[(*SCORED[a], *SCORED[b]) for a, b in ((0, 1), (1, 2), (2, 0), (0, 2), (1, 1))],
    mistakes={
        "You chose the threshold on the test rows, so they can no longer judge it fairly.": (
            lambda y, p, y_test, p_test: my_fair_cost(y_test, p_test, y_test, p_test)
        ),
        "That is the cost on the rows that chose the threshold. Add up the test rows.": (
            lambda y, p, y_test, p_test: my_fair_cost(y, p, y, p)
        ),
        "That is the threshold. Return what it costs on the test rows.": (
            lambda y, p, y_test, p_test: cheapest_threshold(y, p, fp_cost=1, fn_cost=4)
        ),
        "That is the cost at 0.2, the formula's threshold, which needs calibrated scores. Use "
        "the one that the validation rows choose.": lambda y, p, y_test, p_test: my_cost(
            y_test, p_test >= 0.2, 1, 4
        ),
    },
)
