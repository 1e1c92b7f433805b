"""Exercises on costs."""

from itertools import pairwise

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
    cases=[(*case, *prices) for case in DECISIONS for prices in ((2, 7), (5, 1.5))],
    mistakes={
        "That is the cost when the prices change places. `fn_cost` is the price of a miss.": (
            lambda y, f, a, b: my_cost(y, f, b, a)
        ),
        "That is the cost when every alarm is charged for. Here the right ones are free.": (
            lambda y, f, a, b: a * f.sum() + b * (y & ~f).sum()
        ),
        "That is the cost for each person. The task asks for the total.": (
            lambda y, f, a, b: my_cost(y, f, a, b) / len(y)
        ),
        "That is the cost of the misses alone. Add the false alarms.": (
            lambda y, f, a, b: my_cost(y, f, 0, b)
        ),
        "That is the cost of the false alarms alone. Add the misses.": (
            lambda y, f, a, b: my_cost(y, f, a, 0)
        ),
        "That is the cost when every mistake pays both prices. Each kind has its own.": (
            lambda y, f, a, b: (a + b) * (y != f).sum()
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
        "That is 1 minus the answer, so it rises when a miss costs more. A more costly miss "
        "should lower the threshold.": lambda a, b: b / (a + b),
        "Those are the odds at which to flag. With equal prices they give 1, not 0.5.": (
            lambda a, b: a / b
        ),
        "That is always 1 plus `fn_cost`, as when the bottom lacks parentheses. Python divides "
        "before it adds.": lambda a, b: 1 + b,
        "That is always 0.5, which is right only when the two mistakes cost the same.": (
            lambda a, b: 0.5
        ),
        "That is the threshold when a false alarm costs 1, whatever `fp_cost` is.": (
            lambda a, b: 1 / (1 + b)
        ),
    },
)


def my_fair_cost(
    y_validation: np.ndarray, p_validation: np.ndarray, y_test: np.ndarray, p_test: np.ndarray
) -> float:
    threshold = cheapest_threshold(y_validation, p_validation, fp_cost=1, fn_cost=4)
    flagged = p_test >= threshold
    return (~y_test & flagged).sum() + 4 * (y_test & ~flagged).sum()


def chosen(y: np.ndarray, p: np.ndarray) -> float:
    return cheapest_threshold(y, p, fp_cost=1, fn_cost=4)


fair_cost_exercise = Exercise(
    my_fair_cost,
    clue="`cheapest_threshold` should see only the validation rows. The others give the bill.",
    cases=[(*first, *second) for first, second in pairwise([SCORED[0], *SCORED])],
    mistakes={
        "That is the cost when the test rows choose the threshold. They can then no longer "
        "judge it fairly.": (
            lambda y, p, y_test, p_test: my_fair_cost(y_test, p_test, y_test, p_test)
        ),
        "That is the cost when all the rows choose the threshold. Keep the test rows out of "
        "that.": (
            lambda y, p, y_test, p_test: my_fair_cost(
                np.append(y, y_test), np.append(p, p_test), y_test, p_test
            )
        ),
        "That is the cost on the rows that chose the threshold. Add up the test rows.": (
            lambda y, p, y_test, p_test: my_fair_cost(y, p, y, p)
        ),
        "That is the threshold. Return what it costs on the test rows.": (
            lambda y, p, y_test, p_test: chosen(y, p)
        ),
        "That is the cost when a score exactly at the threshold is left out. A score at or "
        "above the threshold is flagged.": (
            lambda y, p, y_test, p_test: my_cost(y_test, p_test > chosen(y, p), 1, 4)
        ),
        "That is the cost when a false alarm is charged 4 and a miss 1. It is the other way "
        "round.": lambda y, p, y_test, p_test: my_cost(y_test, p_test >= chosen(y, p), 4, 1),
        "That is the cost at 0.2, the formula's threshold, which needs calibrated scores. Use "
        "the one that the validation rows choose.": (
            lambda y, p, y_test, p_test: my_cost(y_test, p_test >= 0.2, 1, 4)
        ),
    },
)
